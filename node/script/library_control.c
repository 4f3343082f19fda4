/*
 * The functions that catch errors, none of which may catch the end of a budget. Lua turns hooks off
 * while the error from one is handled, so no message handler or __close may run then either.
 */
#include "node/script/budget.h"
#include "node/script/library.h"

#include <lauxlib.h>
#include <lualib.h>

/* Each coroutine counts its instructions from nothing, so entering one is charged for. */
enum { SWITCH_WORK = 100 };

/* The first slot of the stack held the message handler, or nil. */
static int after_protected(lua_State *lua, int status, lua_KContext unused)
{
    budget_check(lua);
    luaL_checkstack(lua, 1, NULL);
    lua_pushboolean(lua, status == LUA_OK || status == LUA_YIELD);
    lua_replace(lua, 1);
    return lua_gettop(lua);
}

static int call_protected(lua_State *lua)
{
    int handler = lua_isnil(lua, 1) ? 0 : 1;
    budget_spend(lua, 1);
    int status = lua_pcallk(lua, lua_gettop(lua) - 2, LUA_MULTRET, handler, 0, after_protected);
    return after_protected(lua, status, 0);
}

static int base_pcall(lua_State *lua)
{
    luaL_checkany(lua, 1);
    lua_pushnil(lua);
    lua_insert(lua, 1);
    return call_protected(lua);
}

static int handle_unless_stopped(lua_State *lua)
{
    if (!budget_of(lua)->overrun) {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, 1, 1);
    }
    return 1;
}

static int base_xpcall(lua_State *lua)
{
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, handle_unless_stopped, 1);
    lua_remove(lua, 2);
    lua_insert(lua, 1);
    return call_protected(lua);
}

/* Calls the function at `own`, Lua's resume or close, with all that is on the stack. */
static int enter(lua_State *lua, int own)
{
    luaL_checktype(lua, 1, LUA_TTHREAD);
    budget_check(lua);
    budget_spend(lua, SWITCH_WORK);
    lua_State *thread = lua_tothread(lua, 1);
    lua_pushvalue(lua, own);
    lua_insert(lua, 1);
    budget_switch(thread);
    int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
    budget_switch(lua);
    budget_check(lua);
    return status == LUA_OK ? lua_gettop(lua) : lua_error(lua);
}

static int coroutine_enter(lua_State *lua)
{
    return enter(lua, lua_upvalueindex(1));
}

/* The upvalues are Lua's resume and close, and the coroutine. */
static int resume_wrapped(lua_State *lua)
{
    lua_pushvalue(lua, lua_upvalueindex(3));
    lua_insert(lua, 1);
    int count = enter(lua, lua_upvalueindex(1));
    if (lua_toboolean(lua, 1))
        return count - 1;
    if (lua_status(lua_tothread(lua, lua_upvalueindex(3))) > LUA_YIELD) {
        lua_settop(lua, 0);
        lua_pushvalue(lua, lua_upvalueindex(3));
        enter(lua, lua_upvalueindex(2));
    }
    return lua_error(lua);
}

static int coroutine_wrap(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_State *thread = lua_newthread(lua);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, thread, 1);
    lua_pushcclosure(lua, resume_wrapped, 3);
    return 1;
}

void library_open_control(lua_State *lua)
{
    lua_register(lua, "pcall", base_pcall);
    lua_register(lua, "xpcall", base_xpcall);

    luaL_requiref(lua, LUA_COLIBNAME, luaopen_coroutine, true);
    lua_getfield(lua, -1, "resume");
    lua_getfield(lua, -2, "close");
    lua_pushcclosure(lua, coroutine_wrap, 2);
    lua_setfield(lua, -2, "wrap");
    for (const char *const *name = (const char *[]){"resume", "close", NULL}; *name; name++) {
        lua_getfield(lua, -1, *name);
        lua_pushcclosure(lua, coroutine_enter, 1);
        lua_setfield(lua, -2, *name);
    }
    lua_pop(lua, 1);
}
