/* `require`, for a game's own files. They are read only while the game loads. */
#pragma once

#include "node/script/script.h"

#include <lua.h>

struct sources {
    const struct script_file *files;
    size_t count;
};

/* NULL if there is no such file. */
const struct script_file *modules_find(const struct sources *sources, const char *path);

/* Borrows `sources` until modules_close. */
void modules_open(lua_State *lua, const struct sources *sources);
/* Runs a file, and pushes what it returns. */
void modules_run(lua_State *lua, const struct script_file *file);
/* Pushes the table of the modules that were loaded. No more can be. */
void modules_close(lua_State *lua);
