#include "node/script/frozen.h"

#include "node/script/walk.h"

#include <lauxlib.h>
#include <string.h>

const char frozen_reason[] = "all rooms share it, and a failover would lose the change. Keep what "
                             "changes in state, or in a local variable of the function";

static const char contents_note; /* in a frozen table */
/* In contents: the frozen table. In the metatable of a frozen table: the one that it had. */
static const char public_note;
/* In the registry: for each variable, a function that has it, its number there and its value. */
static const char variables_note;

/* The stack of frozen_freeze, above its argument. */
struct freezer {
    int seen, queue, variables;
    lua_Integer queued, variable_slots;
};

bool frozen_push_contents(lua_State *lua, int index)
{
    if (lua_rawgetp(lua, index, &contents_note) != LUA_TNIL)
        return true;
    lua_pop(lua, 1);
    return false;
}

bool frozen_get_metatable(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    if (!lua_getmetatable(lua, index))
        return false;
    if (lua_rawgetp(lua, -1, &public_note) == LUA_TNIL) {
        lua_pop(lua, 1);
        return true;
    }
    lua_remove(lua, -2);
    if (lua_istable(lua, -1))
        return true;
    lua_pop(lua, 1);
    return false;
}

void frozen_set_metatable(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    if (lua_istable(lua, -1) && frozen_push_contents(lua, -1))
        lua_remove(lua, -2);
    lua_setmetatable(lua, index);
}

int frozen_refuse(lua_State *lua, const char *what)
{
    return luaL_error(lua,
                      "cannot change %s of a table that was made when the game loaded: %s"
                      " (parlor.copy makes a copy that can change)",
                      what, frozen_reason);
}

static int on_newindex(lua_State *lua)
{
    const char *key = lua_isstring(lua, 2) ? lua_tostring(lua, 2) : luaL_typename(lua, 2);
    lua_pushglobaltable(lua);
    if (lua_rawequal(lua, 1, -1))
        return luaL_error(lua, "cannot set the global '%s': %s", key, frozen_reason);
    return frozen_refuse(lua, lua_pushfstring(lua, "'%s'", key));
}

static int on_len(lua_State *lua)
{
    frozen_push_contents(lua, 1);
    lua_pushinteger(lua, (lua_Integer)lua_rawlen(lua, -1));
    return 1;
}

/* For a table that had an __index of its own, which is the upvalue. */
static int on_index(lua_State *lua)
{
    frozen_push_contents(lua, 1);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, -2) != LUA_TNIL)
        return 1;
    lua_settop(lua, 2);
    if (!lua_isfunction(lua, lua_upvalueindex(1))) {
        lua_gettable(lua, lua_upvalueindex(1));
        return 1;
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, 2, 1);
    return 1;
}

/* Whether the value on top of the stack, which it pops, is met for the first time. */
static bool is_new(lua_State *lua, const struct freezer *freezer)
{
    lua_pushvalue(lua, -1);
    bool is_first = lua_rawget(lua, freezer->seen) == LUA_TNIL;
    lua_pop(lua, 1);
    lua_pushboolean(lua, true);
    lua_rawset(lua, freezer->seen);
    return is_first;
}

static void enqueue(lua_State *lua, struct freezer *freezer, int index)
{
    int type = lua_type(lua, index);
    if (type == LUA_TTHREAD || type == LUA_TUSERDATA)
        luaL_error(lua, "a coroutine or an iterator cannot be kept from when the game loaded: %s",
                   frozen_reason);
    if (type != LUA_TTABLE && type != LUA_TFUNCTION)
        return;
    lua_pushvalue(lua, index);
    lua_pushvalue(lua, -1);
    if (is_new(lua, freezer))
        lua_rawseti(lua, freezer->queue, ++freezer->queued);
    else
        lua_pop(lua, 1);
}

static void watch_variables(lua_State *lua, struct freezer *freezer, int function)
{
    for (int number = 1; lua_getupvalue(lua, function, number); number++) {
        enqueue(lua, freezer, -1);
        lua_pushlightuserdata(lua, lua_upvalueid(lua, function, number));
        if (!is_new(lua, freezer) || lua_iscfunction(lua, function)) {
            lua_pop(lua, 1);
            continue;
        }
        lua_pushvalue(lua, function);
        lua_rawseti(lua, freezer->variables, ++freezer->variable_slots);
        lua_pushinteger(lua, number);
        lua_rawseti(lua, freezer->variables, ++freezer->variable_slots);
        lua_rawseti(lua, freezer->variables, ++freezer->variable_slots);
    }
}

/* Pushes a new metatable that has the events of the table's own. */
static void push_guard(lua_State *lua, struct freezer *freezer, int table)
{
    lua_createtable(lua, 0, 4);
    int guard = lua_gettop(lua);
    if (lua_getmetatable(lua, table)) {
        enqueue(lua, freezer, -1);
        if (!frozen_push_contents(lua, -1))
            lua_pushvalue(lua, -1);
        for (lua_pushnil(lua); walk_unordered(lua, guard + 2); lua_pop(lua, 1)) {
            if (lua_type(lua, -2) == LUA_TSTRING && strncmp(lua_tostring(lua, -2), "__", 2) == 0) {
                lua_pushvalue(lua, -1);
                lua_setfield(lua, guard, lua_tostring(lua, -3));
            }
        }
        lua_pop(lua, 1);
        lua_pushnil(lua);
        lua_setfield(lua, guard, "__gc");
    } else {
        lua_pushboolean(lua, false);
    }
    lua_rawsetp(lua, guard, &public_note);
}

static void freeze_table(lua_State *lua, struct freezer *freezer, int table)
{
    int guard = table + 1, contents = table + 2;
    push_guard(lua, freezer, table);
    lua_createtable(lua, (int)lua_rawlen(lua, table), 1);
    for (lua_pushnil(lua); walk_unordered(lua, table);) {
        enqueue(lua, freezer, -2);
        enqueue(lua, freezer, -1);
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, contents);
        lua_pushvalue(lua, -1);
        lua_pushnil(lua);
        lua_rawset(lua, table);
    }
    lua_pushvalue(lua, table);
    lua_rawsetp(lua, contents, &public_note);
    lua_pushvalue(lua, contents);
    lua_rawsetp(lua, table, &contents_note);

    if (lua_getfield(lua, guard, "__index") == LUA_TNIL)
        lua_pushvalue(lua, contents);
    else
        lua_pushcclosure(lua, on_index, 1);
    lua_setfield(lua, guard, "__index");
    if (lua_getfield(lua, guard, "__len") == LUA_TNIL)
        lua_pushcfunction(lua, on_len);
    lua_setfield(lua, guard, "__len");
    lua_pushcfunction(lua, on_newindex);
    lua_setfield(lua, guard, "__newindex");
    lua_settop(lua, guard);
    lua_setmetatable(lua, table);
}

void frozen_freeze(lua_State *lua)
{
    int root = lua_gettop(lua), item = root + 4;
    struct freezer freezer = {.seen = root + 1, .queue = root + 2, .variables = root + 3};
    luaL_checkstack(lua, 20, NULL);
    for (int i = 0; i < 3; i++)
        lua_newtable(lua);
    enqueue(lua, &freezer, root);
    for (lua_Integer done = 0; done < freezer.queued; lua_settop(lua, item - 1)) {
        if (lua_rawgeti(lua, freezer.queue, ++done) == LUA_TTABLE)
            freeze_table(lua, &freezer, item);
        else
            watch_variables(lua, &freezer, item);
    }
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &variables_note);
    lua_settop(lua, root - 1);
}

/* Stricter than ==, for which 1 is 1.0, 0.0 is -0.0 and a NaN is not itself. */
static bool is_same(lua_State *lua, int one, int other)
{
    if (lua_type(lua, one) != LUA_TNUMBER || lua_type(lua, other) != LUA_TNUMBER)
        return lua_rawequal(lua, one, other);
    if (lua_isinteger(lua, one) != lua_isinteger(lua, other))
        return false;
    if (lua_isinteger(lua, one))
        return lua_rawequal(lua, one, other);
    struct value a = {.real = lua_tonumber(lua, one)}, b = {.real = lua_tonumber(lua, other)};
    return a.integer == b.integer;
}

const char *frozen_restore(lua_State *lua)
{
    const char *changed = NULL;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &variables_note);
    int list = lua_gettop(lua), function = list + 1;
    for (lua_Integer slot = 1; lua_rawgeti(lua, list, slot) != LUA_TNIL; slot += 3) {
        lua_rawgeti(lua, list, slot + 1);
        int number = (int)lua_tointeger(lua, -1);
        lua_getupvalue(lua, function, number);
        lua_rawgeti(lua, list, slot + 2);
        if (!is_same(lua, -1, -2))
            changed = lua_setupvalue(lua, function, number);
        lua_settop(lua, list);
    }
    lua_settop(lua, list - 1);
    return changed;
}
