/*
 * The keys of ordinary Lua tables, in the order of value_compare. Lua's own order depends on
 * addresses, and so differs from node to node.
 *
 * The engine keeps notes in a table under light userdata, which no script can make. They are not
 * among its keys.
 */
#pragma once

#include "node/script/value.h"

#include <lua.h>

void walk_open(lua_State *lua);

/* The Lua value at `index` as a key. A long string is borrowed. */
struct value walk_key(lua_State *lua, int index);
/* Pushes anything but a table. */
void walk_push(lua_State *lua, const struct value *scalar);

/* As lua_next, but it leaves out notes. The order is Lua's. */
bool walk_unordered(lua_State *lua, int table);
/* As lua_next, but in order, and the key need not be in the table. */
bool walk_next(lua_State *lua, int table);
/* Says that the table has gained a key, which a walk under way might otherwise miss. */
void walk_forget(lua_State *lua, int table);

/* The mark that parlor.map sets. A draft keeps its own. */
bool walk_is_map(lua_State *lua, int table);
void walk_mark_map(lua_State *lua, int table);
