#include "common/jw.h"
#include "node/script/choices.h"
#include "node/script/commands.h"
#include "node/script/definition.h"
#include "node/script/draft.h"
#include "node/script/frozen.h"
#include "node/script/hooks.h"
#include "node/script/library.h"
#include "node/script/modules.h"
#include "node/script/room_api.h"
#include "node/script/views.h"
#include "node/script/walk.h"

#include <lauxlib.h>
#include <stdlib.h>

enum { LOAD_BUDGETS = 2 }; /* loading may take as long as this many calls */

#define AT(field) offsetof(struct script_limits, field)

const struct setting script_settings[] = {
    {"PARLOR_SCRIPT_TIME", SETTING_DURATION, AT(time_ms), "20ms",
     "Processor time for one call into a scripted game", .min = 1, .max = 60000},
    {"PARLOR_SCRIPT_MEMORY", SETTING_NUMBER, AT(memory_bytes), "8388608",
     "Bytes of memory for one call into a scripted game", .min = 65536, .max = 1 << 30},
    {"PARLOR_SCRIPT_STATE", SETTING_NUMBER, AT(state_bytes), "1048576",
     "Bytes of state in one room of a scripted game", .min = 1024, .max = 16 << 20},
    {"PARLOR_SCRIPT_FAULTS", SETTING_SWITCH, AT(shows_faults), "off",
     .help = "Show a scripted game's errors to its players; for development"},
    {0},
};

struct loading {
    struct attempt attempt;
    struct sources sources;
};

static void load(lua_State *lua, struct attempt *attempt)
{
    const struct sources *sources = &CONTAINER_OF(attempt, struct loading, attempt)->sources;
    const struct script_file *source = modules_find(sources, "game.lua");
    if (!source)
        luaL_error(lua, "there is no such file");
    walk_open(lua);
    draft_open(lua);
    library_open_base(lua);
    library_open_control(lua);
    library_open_string(lua);
    library_open_table(lua);
    room_api_open(lua);
    modules_open(lua, sources);

    /* All that a call can reach. Strings lead to their library whatever the globals are. */
    lua_newtable(lua);
    lua_pushglobaltable(lua);
    lua_rawseti(lua, 1, 1);
    lua_getglobal(lua, "string");
    lua_rawseti(lua, 1, 2);

    modules_run(lua, source);
    budget_check(lua);
    budget_pause(lua);
    definition_read(lua, source);
    lua_pushvalue(lua, -1);
    script_of(lua)->rules = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_rawseti(lua, 1, 3);
    modules_close(lua);
    lua_rawseti(lua, 1, 4);
    frozen_freeze(lua);
}

static const json_t *described(const struct script *script, const char *key)
{
    return json_object_get(script->description, key);
}

static bool has_hook(const struct script *script, const char *name)
{
    return json_object_get(described(script, "hooks"), name) != NULL;
}

static const char *configure(const void *assets, const json_t *options, struct buf *out)
{
    return choices_configure(described(assets, "options"), options, out);
}

static void *create(const void *assets, const json_t *options)
{
    return play_new((struct script *)assets,
                    choices_complete(described(assets, "options"), options));
}

/* The command named at `index` of a list, which is added if it is new. */
static struct command *command_named(struct command *commands, const json_t *names, size_t index)
{
    const char *name = json_string_value(json_array_get(names, index));
    while (commands->name && strcmp(commands->name, name) != 0)
        commands++;
    commands->name = name;
    return commands;
}

static struct command *list_commands(const struct script *script)
{
    const json_t *plain = described(script, "commands"), *moves = described(script, "moves");
    const json_t *lobby = described(script, "lobby_commands");
    struct command *commands =
        xcalloc(json_array_size(plain) + json_array_size(moves) + json_array_size(lobby) + 1,
                sizeof *commands);
    for (size_t i = 0; i < json_array_size(plain); i++)
        command_named(commands, plain, i)->run = commands_run_plain;
    for (size_t i = 0; i < json_array_size(moves); i++) {
        struct command *move = command_named(commands, moves, i);
        move->run = commands_run_move;
        move->delayed = move->commits = true;
    }
    for (size_t i = 0; i < json_array_size(lobby); i++)
        command_named(commands, lobby, i)->run_in_lobby = commands_run_in_lobby;
    return commands;
}

static void make_game(struct script *script)
{
    const json_t *players = described(script, "players");
    int most = (int)json_integer_value(json_object_get(players, "max"));
    script->commands = list_commands(script);
    script->has_left = has_hook(script, "left");
    script->has_migrate = has_hook(script, "migrate");
    script->playable = (struct playable){&script->game, script};
    script->game = (struct game){
        .name = script->name,
        .edition = script->edition,
        .format = SCRIPT_FORMAT,
        .players_min = (int)json_integer_value(json_object_get(players, "min")),
        .players_max = most,
        .seats_default = most,
        .quick_match = most > 1 && json_is_true(described(script, "quick_match")),
        .late_joins = has_hook(script, "joined"),
        .no_bots = !has_hook(script, "bot"),

        .configure = configure,
        .create = create,
        .destroy = play_destroy,
        .save = play_save,
        .load = play_load,
        .pack = play_pack,
        .facts = play_facts,

        .commands = script->commands,
        .start = hooks_start,
        .joined = has_hook(script, "joined") ? hooks_joined : NULL,
        .left = hooks_left,
        .deadline = play_deadline,
        .expire = hooks_expire,
        .released = has_hook(script, "collected") ? hooks_released : NULL,
        .upgrade = hooks_upgrade,

        .view_for = views_write,
        .result = play_result,
        .describe = play_describe,
    };
}

struct script *script_load(const char *name, const char *edition, const struct script_file *files,
                           size_t count, const struct script_limits *limits,
                           const struct script_io *io, struct buf *problem)
{
    struct script *script = xcalloc(1, sizeof *script);
    script->name = xstrdup(name);
    script->edition = edition ? xstrdup(edition) : NULL;
    script->limits = *limits;
    script->lua = budget_new_state(&script->budget, io, limits->memory_bytes);
    script->drafts = draft_pool_new();
    workbench_open(&script->bench);
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&script->lock, &recursive);
    pthread_mutexattr_destroy(&recursive);

    struct loading loading = {
        {.run = load, .time_us = LOAD_BUDGETS * limits->time_ms * 1000, .place = "game.lua:1"},
        {files, count},
    };
    if (!attempt_run(script->lua, &loading.attempt)) {
        buf_add_text(problem, buf_text(&loading.attempt.problem));
        buf_free(&loading.attempt.problem);
        script_free(script);
        return NULL;
    }
    budget_rest(script->lua);
    make_game(script);
    return script;
}

void script_free(struct script *script)
{
    if (!script)
        return;
    lua_close(script->lua);
    draft_pool_free(script->drafts);
    workbench_close(&script->bench);
    pthread_mutex_destroy(&script->lock);
    buf_free(&script->showing.watchers_view);
    memo_clear(&script->showing.memo);
    json_decref(script->description);
    free(script->commands);
    free(script->edition);
    free(script->name);
    free(script);
}

const struct playable *script_playable(const struct script *script)
{
    return &script->playable;
}

static void write_described(const struct script *script, const char *key, struct buf *out)
{
    char *json = json_dumps(described(script, key), JSON_COMPACT | JSON_ENCODE_ANY);
    jw_raw(out, key, json, strlen(json));
    free(json);
}

void script_describe(const struct script *script, struct buf *out)
{
    write_described(script, "title", out);
    jw_object(out, "players");
    jw_int(out, "min", script->game.players_min);
    jw_int(out, "max", script->game.players_max);
    jw_object_end(out);
    write_described(script, "options", out);
    jw_bool(out, "bots", !script->game.no_bots);
    jw_bool(out, "quick_match", script->game.quick_match);
    jw_bool(out, "late_joins", script->game.late_joins);
    write_described(script, "commands", out);
    write_described(script, "lobby_commands", out);
    write_described(script, "moves", out);
}
