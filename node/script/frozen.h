/*
 * All rooms of a game run in one Lua state, so whatever loading left there is frozen.
 *
 * A frozen table is emptied into a hidden one, its contents, and given a metatable that reads from
 * there and refuses writes. Variables that functions close over cannot be guarded so: they are
 * compared after each call, and put back.
 */
#pragma once

#include <lua.h>
#include <stdbool.h>

/* Freezes all that can be reached from the value on top of the stack, and pops it. Raises an error
 * for what cannot be frozen. Call it once. */
void frozen_freeze(lua_State *lua);

/* If the table at `index` is frozen, pushes its contents. */
bool frozen_push_contents(lua_State *lua, int index);

/* As lua_getmetatable and lua_setmetatable, for a script that must never hold any contents. */
bool frozen_get_metatable(lua_State *lua, int index);
void frozen_set_metatable(lua_State *lua, int index);

/* Raises the error for changing `what` in a frozen table. */
int frozen_refuse(lua_State *lua, const char *what);

/* Puts back each variable that has changed. Returns the name of one, which the state owns, or NULL.
 * It allocates nothing. */
const char *frozen_restore(lua_State *lua);

/* Why nothing shared may change, to end a sentence. */
extern const char frozen_reason[];
