/*
 * A draft is how a script sees one table of the stored state during one call: a Lua table that
 * reads through to the stored one, and keeps what is written to itself. Nothing is copied until it
 * is read, and a call that fails has only to forget its drafts.
 */
#pragma once

#include "node/script/draft_pool.h"

void draft_open(lua_State *lua);

/* Pushes the stored state: a draft if it is a table, which must not change during the call. */
void draft_push(lua_State *lua, const struct value *state);

/* The draft that the Lua value at `index` stands for, or NULL. */
struct draft *draft_at(lua_State *lua, int index);

/* As lua_rawget with the draft for its table, but the key stays on the stack. */
void draft_get(lua_State *lua, struct draft *draft);
/* Likewise lua_rawset, lua_rawlen, walk_next and walk_mark_map. */
void draft_set(lua_State *lua, struct draft *draft);
lua_Integer draft_length(lua_State *lua, struct draft *draft);
bool draft_next(lua_State *lua, struct draft *draft);
void draft_mark_map(lua_State *lua, struct draft *draft);

/* False if nothing has been written to it, or to any draft within it. */
bool draft_may_differ(const struct draft *draft);

/*
 * Pushes two plain tables, either of which may be nil. The first has each stored key that was
 * written, or within whose table something was; a light userdata there means that it was removed.
 * The second has the keys that were added.
 */
void draft_push_changes(lua_State *lua, const struct draft *draft);
