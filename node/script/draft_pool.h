/*
 * A script's drafts, at most one for each stored table. Calls that only read one state, as a move's
 * views do, share them. A draft's Lua table is empty and only stands for it, so the first few
 * tables last for good, and most calls read the state without allocating.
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
    bool is_listed; /* its parent's changes have its key */
};

struct draft_pool;

struct draft_pool *draft_pool_new(void);
void draft_pool_free(struct draft_pool *pool);

/* Call it once, before the rest. It pops the metatable that every draft's Lua table will have. */
void draft_pool_open(struct draft_pool *pool, lua_State *lua);

/* Pushes the Lua table of `base`'s draft, which it makes if there is none. */
void draft_pool_push(struct draft_pool *pool, lua_State *lua, const struct value *base,
                     struct draft *parent);

/* The draft that the Lua value at `index` stands for, or NULL. */
struct draft *draft_pool_find(const struct draft_pool *pool, lua_State *lua, int index);

/* Keeps the top of the stack for as long as the drafts. Returns its slot, which is not 0. */
int draft_pool_keep(struct draft_pool *pool, lua_State *lua);
/* Pushes what is kept in a slot, or nil for slot 0. */
void draft_pool_push_kept(const struct draft_pool *pool, lua_State *lua, int slot);

/* Call before a draft is changed, so that no later call sees it. */
void draft_pool_note_write(struct draft_pool *pool);

/* Each call stands between these, which raise no error. `stamp` is its play's, or 0 for none. */
void draft_pool_begin_call(struct draft_pool *pool, lua_State *lua, uint64_t stamp);
void draft_pool_end_call(struct draft_pool *pool, lua_State *lua);
