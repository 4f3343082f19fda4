/* What a script may ask of the world: its `room`, math.random and print. */
#pragma once

#include <lua.h>

/* Call it after the library is open. */
void room_api_open(lua_State *lua);

/* Pushes the `room` of the call under way. */
void room_api_push(lua_State *lua);
/* Pushes a copy of the room's setup. */
void room_api_push_setup(lua_State *lua);
