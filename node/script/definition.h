/* Checks the table that game.lua returned, and reads it into a script. */
#pragma once

#include "node/script/loaded.h"

/*
 * The table is on top of the stack. Fills the script's `description`, in which "hooks" has a true
 * for each of the game's own functions. Raises an error that begins "game.lua:LINE:", for which it
 * looks through `source`.
 */
void definition_read(lua_State *lua, const struct script_file *source);
