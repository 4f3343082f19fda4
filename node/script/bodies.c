#include "node/script/bodies.h"

#include "common/jw.h"
#include "node/script/capture.h"
#include "node/script/copy.h"
#include "node/script/draft.h"
#include "node/script/literal.h"
#include "node/script/room_api.h"
#include "node/script/shape.h"
#include "node/script/walk.h"

#include <lauxlib.h>

enum { REFUSAL_BYTES_MAX = 64, MESSAGE_BYTES_MAX = 16 << 10 };

/* The stack: the script's function, and then its arguments. */
enum { FUNCTION = 1, STATE, ROOM, PLAYER, MESSAGE };

/* Leaves the arguments where they are, and pushes one result. */
static void invoke(lua_State *lua)
{
    int top = lua_gettop(lua);
    for (int i = FUNCTION; i <= top; i++)
        lua_pushvalue(lua, i);
    lua_call(lua, top - FUNCTION, 1);
    budget_check(lua);
}

/* Pushes as many of these as the call has: state or setup, room, player, message. */
static void push_arguments(lua_State *lua, const struct call *call)
{
    if (call->play)
        draft_push(lua, play_part(call->play, "state"));
    else
        room_api_push_setup(lua);
    if (call->table)
        room_api_push(lua);
    if (call->player)
        lua_pushinteger(lua, call->player);
    if (!call->message)
        return;
    copy_json(lua, call->message, false);
    lua_pushnil(lua);
    lua_setfield(lua, MESSAGE, "seq");
}

static void keep_state(lua_State *lua, struct call *call, int index)
{
    struct capture capture = {"state", call->script->limits.state_bytes, "PARLOR_SCRIPT_STATE",
                              .weight = call->play->weight};
    struct value change = capture_change(lua, index, play_part(call->play, "state"), &capture);
    if (change.type != VALUE_PATCH || change.count)
        literal_write(&call->effects.state, &change);
}

/* Looks at the result, which is on top of the stack. */
static bool is_refused(lua_State *lua, struct call *call)
{
    static _Thread_local char code[REFUSAL_BYTES_MAX + 1];
    if (lua_isnil(lua, -1))
        return false;
    if (lua_type(lua, -1) != LUA_TSTRING)
        luaL_error(lua, "%s returned a %s: return nothing to accept, or a code to refuse",
                   call->name, luaL_typename(lua, -1));
    size_t length;
    const char *text = lua_tolstring(lua, -1, &length);
    bool is_code = length && length <= REFUSAL_BYTES_MAX;
    for (size_t i = 0; is_code && i < length; i++)
        is_code = text[i] >= ' ' && text[i] <= '~';
    if (!is_code)
        luaL_error(lua, "%s returned a refusal code that is not 1 to %d printable ASCII characters",
                   call->name, REFUSAL_BYTES_MAX);
    call->refusal = memcpy(code, text, length + 1);
    return true;
}

static void check_table(lua_State *lua, const struct call *call, const char *what)
{
    if (!lua_istable(lua, -1))
        luaL_error(lua, "%s must return %s, not a %s value", call->name, what,
                   luaL_typename(lua, -1));
}

static void write_object(struct buf *out, const struct value *table)
{
    jw_object(out, NULL);
    shape_write_members(out, table, NULL);
    jw_object_end(out);
}

void body_start(lua_State *lua, struct call *call)
{
    room_api_push(lua);
    invoke(lua);
    check_table(lua, call, "the state, a table");
    keep_state(lua, call, -1);
}

void body_notice(lua_State *lua, struct call *call)
{
    push_arguments(lua, call);
    invoke(lua);
    keep_state(lua, call, STATE);
}

void body_collected(lua_State *lua, struct call *call)
{
    const struct value *moves = play_part(call->play, "moves");
    push_arguments(lua, call);
    lua_newtable(lua);
    walk_mark_map(lua, -1);
    for (uint32_t i = 0; moves->type == VALUE_TABLE && i < moves->count; i++) {
        if (moves->entries[i].value.type == VALUE_TABLE) {
            walk_push(lua, &moves->entries[i].key);
            copy_value(lua, &moves->entries[i].value);
            lua_rawset(lua, -3);
        }
    }
    invoke(lua);
    keep_state(lua, call, STATE);
}

void body_command(lua_State *lua, struct call *call)
{
    push_arguments(lua, call);
    invoke(lua);
    if (!is_refused(lua, call))
        keep_state(lua, call, STATE);
}

void body_move(lua_State *lua, struct call *call)
{
    body_command(lua, call);
    if (call->refusal)
        return;
    lua_pushliteral(lua, "turn");
    lua_pushnil(lua);
    lua_rawset(lua, MESSAGE);
    struct capture capture = {.name = "message", .weight_max = MESSAGE_BYTES_MAX};
    struct value message = capture_value(lua, MESSAGE, &capture);
    literal_write(&call->answer, &message);
}

void body_lobby(lua_State *lua, struct call *call)
{
    push_arguments(lua, call);
    lua_pushvalue(lua, STATE);
    lua_setfield(lua, ROOM, "setup");
    invoke(lua);
    if (is_refused(lua, call))
        return;
    struct capture capture = {.name = "setup", .weight_max = SHOWN_BYTES_MAX};
    struct value setup = capture_value(lua, STATE, &capture);
    write_object(&call->answer, &setup);
    if (call->answer.length >= SETUP_BYTES_MAX)
        luaL_error(lua, "setup is too large: as JSON it must be under %d bytes", SETUP_BYTES_MAX);
}

void body_migrate(lua_State *lua, struct call *call)
{
    push_arguments(lua, call);
    invoke(lua);
    if (lua_istable(lua, -1))
        keep_state(lua, call, -1);
    else if (!is_refused(lua, call))
        keep_state(lua, call, STATE);
}

void body_bot(lua_State *lua, struct call *call)
{
    push_arguments(lua, call);
    invoke(lua);
    if (!lua_toboolean(lua, -1))
        return;
    check_table(lua, call, "a message or nil");
    struct capture capture = {"message", MESSAGE_BYTES_MAX, .allows_metatables = true};
    struct value message = capture_value(lua, -1, &capture);
    write_object(&call->answer, &message);
}

void body_view(lua_State *lua, struct call *call)
{
    draft_push(lua, play_part(call->play, "state"));
    if (call->player)
        lua_pushinteger(lua, call->player);
    invoke(lua);
    if (lua_isnil(lua, -1))
        return;
    check_table(lua, call, "a table");
    struct capture capture = {"view", SHOWN_BYTES_MAX, .allows_metatables = true,
                              .memo = &call->script->showing.memo};
    struct value view = capture_value(lua, -1, &capture);
    shape_write_members(&call->answer, &view, NULL);
}
