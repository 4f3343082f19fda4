/* The functions that look beneath a metatable. To them, drafts and frozen tables look plain. */
#include "node/script/budget.h"
#include "node/script/capture.h"
#include "node/script/copy.h"
#include "node/script/draft.h"
#include "node/script/frozen.h"
#include "node/script/library.h"
#include "node/script/walk.h"

#include <lauxlib.h>
#include <lualib.h>

static bool is_frozen(lua_State *lua, int index)
{
    bool frozen = frozen_push_contents(lua, index);
    lua_pop(lua, frozen ? 1 : 0);
    return frozen;
}

/* Leaves `count` arguments, of which the first is a table: its contents, if it is frozen. */
static void look_inside(lua_State *lua, int count)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, count);
    if (frozen_push_contents(lua, 1))
        lua_replace(lua, 1);
}

static int base_next(lua_State *lua)
{
    look_inside(lua, 2);
    struct draft *draft = draft_at(lua, 1);
    if (draft ? draft_next(lua, draft) : walk_next(lua, 1))
        return 2;
    lua_pushnil(lua);
    return 1;
}

static int base_pairs(lua_State *lua)
{
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_insert(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushcfunction(lua, base_next);
    lua_insert(lua, 1);
    lua_pushnil(lua);
    return 3;
}

static int base_rawget(lua_State *lua)
{
    look_inside(lua, 2);
    struct draft *draft = draft_at(lua, 1);
    if (draft)
        draft_get(lua, draft);
    else
        lua_rawget(lua, 1);
    return 1;
}

static int base_rawlen(lua_State *lua)
{
    if (lua_type(lua, 1) != LUA_TSTRING)
        look_inside(lua, 1);
    struct draft *draft = draft_at(lua, 1);
    lua_pushinteger(lua, draft ? draft_length(lua, draft) : (lua_Integer)lua_rawlen(lua, 1));
    return 1;
}

static int base_rawset(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 3);
    if (is_frozen(lua, 1))
        return frozen_refuse(lua, "a member");
    struct draft *draft = draft_at(lua, 1);
    if (draft)
        draft_set(lua, draft);
    else
        lua_rawset(lua, 1);
    return 1;
}

static int base_getmetatable(lua_State *lua)
{
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__metatable") == LUA_TNIL &&
        (!lua_istable(lua, 1) || draft_at(lua, 1) || !frozen_get_metatable(lua, 1)))
        lua_pushnil(lua);
    return 1;
}

/* When these take effect is up to the collector, which no budget or replay can follow. */
static void refuse_collector_events(lua_State *lua, int metatable)
{
    if (!frozen_push_contents(lua, metatable))
        lua_pushvalue(lua, metatable);
    for (const char *const *event = (const char *[]){"__gc", "__mode", NULL}; *event; event++) {
        lua_pushstring(lua, *event);
        if (lua_rawget(lua, -2) != LUA_TNIL)
            luaL_error(lua, "a game cannot use %s", *event);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

static int base_setmetatable(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    if (is_frozen(lua, 1))
        return frozen_refuse(lua, "the metatable");
    if (draft_at(lua, 1))
        return luaL_error(lua, "a table in state cannot have a metatable: state is plain data");
    if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL)
        return luaL_error(lua, "cannot change a protected metatable");
    if (lua_istable(lua, 2))
        refuse_collector_events(lua, 2);
    frozen_set_metatable(lua, 1);
    return 1;
}

static int parlor_map(lua_State *lua)
{
    if (lua_isnoneornil(lua, 1)) {
        lua_settop(lua, 0);
        lua_newtable(lua);
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    if (is_frozen(lua, 1) && !walk_is_map(lua, 1))
        return frozen_refuse(lua, "the shape");
    struct draft *draft = draft_at(lua, 1);
    if (draft)
        draft_mark_map(lua, draft);
    else
        walk_mark_map(lua, 1);
    return 1;
}

static int parlor_copy(lua_State *lua)
{
    luaL_checkany(lua, 1);
    struct capture capture = {.name = "the value", .weight_max = budget_of(lua)->memory_bytes};
    struct value value = capture_value(lua, 1, &capture);
    copy_value(lua, &value);
    return 1;
}

void library_open_base(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"next", base_next},     {"pairs", base_pairs},
        {"rawget", base_rawget}, {"getmetatable", base_getmetatable},
        {"rawset", base_rawset}, {"setmetatable", base_setmetatable},
        {"rawlen", base_rawlen}, {0}};
    static const luaL_Reg parlor[] = {{"map", parlor_map}, {"copy", parlor_copy}, {0}};
    static const char *const withheld[] = {"collectgarbage", "dofile", "load", "loadfile",
                                           "print",          "warn",   NULL};
    luaL_requiref(lua, LUA_GNAME, luaopen_base, true);
    luaL_setfuncs(lua, functions, 0);
    for (const char *const *name = withheld; *name; name++) {
        lua_pushnil(lua);
        lua_setglobal(lua, *name);
    }
    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, true);
    luaL_requiref(lua, LUA_UTF8LIBNAME, luaopen_utf8, true);
    lua_pop(lua, 3);

    lua_newtable(lua);
    luaL_setfuncs(lua, parlor, 0);
    lua_setglobal(lua, "parlor");
}
