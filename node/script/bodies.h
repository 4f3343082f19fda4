/* The `body` of each kind of call: what the script's function is given, and what is kept of it. */
#pragma once

#include "node/script/call.h"

/* (room), which returns the state. */
void body_start(lua_State *lua, struct call *call);
/* (state, room), and the call's player if it has one. */
void body_notice(lua_State *lua, struct call *call);
/* (state, room, moves) */
void body_collected(lua_State *lua, struct call *call);

/* These may refuse. */

/* (state, room, player, message) */
void body_command(lua_State *lua, struct call *call);
/* The same. The answer is a literal of the message, as the function left it. */
void body_move(lua_State *lua, struct call *call);
/* (setup, room, player, message). The answer is the setup's JSON. */
void body_lobby(lua_State *lua, struct call *call);
/* (state, room), which may return another state. */
void body_migrate(lua_State *lua, struct call *call);

/* What these write to the state is dropped. */

/* (state, room, player). The answer is a message's JSON, or empty. */
void body_bot(lua_State *lua, struct call *call);
/* (state, player). The answer is JSON members. */
void body_view(lua_State *lua, struct call *call);
