/* Runs Lua under a budget, and says where it went wrong. */
#pragma once

#include "node/script/budget.h"

enum { PLACE_SIZE = LUA_IDSIZE + 16 };

struct attempt {
    void (*run)(lua_State *lua, struct attempt *attempt);
    int64_t time_us;
    char place[PLACE_SIZE]; /* "FILE:LINE", to blame when no Lua code is running */
    struct buf problem;     /* "FILE:LINE: what went wrong", or empty. The caller frees it. */
};

/* False if it raised an error or passed its budget. Either way, the caller ends the budget. */
bool attempt_run(lua_State *lua, struct attempt *attempt);

/* Sets `place` to where the function on top of the stack was defined, if that was in Lua. */
void attempt_blame_function(lua_State *lua, struct attempt *attempt);

/* Writes where the innermost Lua function has got to. False, changing nothing, if there is none. */
bool attempt_find_place(lua_State *lua, char place[PLACE_SIZE]);
