/*
 * What a script has of Lua's library. Each opens its part in the globals, replacing the functions
 * that could outrun a budget or that must know of drafts and frozen tables.
 */
#pragma once

#include <lua.h>

void library_open_base(lua_State *lua);    /* also math, utf8 and parlor */
void library_open_control(lua_State *lua); /* pcall, xpcall and coroutine */
void library_open_string(lua_State *lua);
void library_open_table(lua_State *lua);
