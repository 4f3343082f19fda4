/*
 * The drafts of the call under way, at most one for each stored table. A draft's Lua table is empty
 * and only stands for it, so the first few are kept from call to call, and reading allocates
 * little.
 */
#pragma once

#include "node/script/value.h"

#include <lua.h>

struct draft {
    const struct value *base; /* the stored table */
    struct draft *parent;     /* whose base holds that; NULL for the state itself */
    lua_Integer length;       /* as last found, or -1 */
    int touched, added;       /* the slots of its two tables of changes, or 0 */
    bool is_map;
    bool is_touched; /* its parent's changes have its key */
};

struct drafts;

struct drafts *drafts_new(void);
void drafts_free(struct drafts *drafts);

/* Call it once, before the rest. It pops the metatable that every draft's Lua table will have. */
void drafts_open(struct drafts *drafts, lua_State *lua);

/* Pushes the Lua table of `base`'s draft, which it makes if there is none. */
void drafts_push(struct drafts *drafts, lua_State *lua, const struct value *base,
                 struct draft *parent);

/* The draft that the Lua value at `index` stands for, or NULL. */
struct draft *drafts_find(const struct drafts *drafts, lua_State *lua, int index);

/* Keeps the value on top of the stack until the call ends. Returns its slot, which is not 0. */
int drafts_keep(struct drafts *drafts, lua_State *lua);
/* Pushes nil for slot 0. */
void drafts_push_kept(const struct drafts *drafts, lua_State *lua, int slot);

/* Ends a call, whose values must be off the stack. It raises no error. */
void drafts_forget(struct drafts *drafts, lua_State *lua);
