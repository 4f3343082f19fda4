#include "node/script/call.h"

#include "node/script/frozen.h"

#include <lauxlib.h>
#include <stdarg.h>
#include <stdio.h>

const char *call_room(const struct call *call)
{
    if (call && call->table)
        return table_code(call->table);
    const struct value *code = call ? play_part(call->play, "room") : NULL;
    return code && code->type == VALUE_STRING ? value_bytes(code) : "";
}

static void report(struct call *call)
{
    struct script *script = call->script;
    const struct script_io *io = &script->budget.io;
    const char *room = call_room(call), *problem = buf_text(&call->attempt.problem);
    pthread_mutex_lock(&script->lock);
    if (script->limits.reports_all ||
        (reports_is_news(&script->faults, room, problem) &&
         reports_allow(&script->faults, budget_now_us(&script->budget))))
        io->report(io->context, script->name, room, problem);
    pthread_mutex_unlock(&script->lock);
}

void call_fail(struct call *call, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buf_printf(&call->attempt.problem, "%s: %s", call->attempt.place, text);
    report(call);
}

static void run(lua_State *lua, struct attempt *attempt)
{
    struct call *call = CONTAINER_OF(attempt, struct call, attempt);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->script->rules);
    if (call->group)
        lua_getfield(lua, -1, call->group);
    if (lua_getfield(lua, -1, call->name) != LUA_TFUNCTION)
        luaL_error(lua, "the game has no function '%s'", call->name);
    attempt_blame_function(lua, attempt);
    lua_replace(lua, 1);
    lua_settop(lua, 1);
    call->body(lua, call);
}

bool call_run(struct call *call)
{
    struct script *script = call->script;
    call->attempt = (struct attempt){
        .run = run,
        .time_us = call->time_us ? call->time_us : script->limits.time_ms * 1000,
        .place = "game.lua:1",
    };
    if (call->play)
        play_unpack(call->play); /* not on the script's budget */
    pthread_mutex_lock(&script->lock);
    script->call = call;
    draft_pool_begin_call(script->drafts, script->lua, call->play ? call->play->stamp : 0);
    bool succeeded = attempt_run(script->lua, &call->attempt);
    script->call = NULL;
    draft_pool_end_call(script->drafts, script->lua);
    workbench_clear(&script->bench);
    const char *changed = frozen_restore(script->lua);
    call->spent_us = budget_end(script->lua);
    if (!succeeded)
        report(call);
    else if (changed)
        call_fail(call, "%s changed '%s', a variable from when the game loaded: %s", call->name,
                  changed, frozen_reason);
    pthread_mutex_unlock(&script->lock);
    return succeeded && !changed;
}

void call_free(struct call *call)
{
    buf_free(&call->attempt.problem);
    buf_free(&call->effects.state);
    buf_free(&call->effects.events);
    buf_free(&call->effects.result);
    buf_free(&call->answer);
    json_decref(call->parsed);
}
