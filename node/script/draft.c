#include "node/script/draft.h"

#include "node/script/loaded.h"
#include "node/script/walk.h"

#include <lauxlib.h>

enum { NOTED_KEYS = 4 }; /* to make room for, since growing a Lua table costs more than making it */

static struct draft_pool *pool_of(lua_State *lua)
{
    return script_of(lua)->drafts;
}

struct draft *draft_at(lua_State *lua, int index)
{
    return draft_pool_find(pool_of(lua), lua, index);
}

static void push_stored(lua_State *lua, const struct value *stored, struct draft *parent)
{
    if (stored->type == VALUE_TABLE)
        draft_pool_push(pool_of(lua), lua, stored, parent);
    else
        walk_push(lua, stored);
    if (stored->type == VALUE_STRING)
        budget_spend(lua, stored->count / 256);
}

void draft_push(lua_State *lua, const struct value *state)
{
    push_stored(lua, state, NULL);
}

/* Reading. */

bool draft_may_differ(const struct draft *draft)
{
    return draft->touched || draft->added || draft->is_map != draft->base->is_map;
}

void draft_push_changes(lua_State *lua, const struct draft *draft)
{
    draft_pool_push_kept(pool_of(lua), lua, draft->touched);
    draft_pool_push_kept(pool_of(lua), lua, draft->added);
}

/* Pushes what the draft has for the key on top of the stack, given what is stored for it. */
static void push_member(lua_State *lua, struct draft *draft, const struct value *stored)
{
    int changes = stored->type ? draft->touched : draft->added;
    if (changes) {
        draft_pool_push_kept(pool_of(lua), lua, changes);
        lua_pushvalue(lua, -2);
        int type = lua_rawget(lua, -2);
        if (type != LUA_TNIL && type != LUA_TLIGHTUSERDATA) {
            lua_replace(lua, -2);
            return;
        }
        lua_pop(lua, 2);
        if (type == LUA_TLIGHTUSERDATA) {
            lua_pushnil(lua);
            return;
        }
    }
    push_stored(lua, stored, draft);
}

void draft_get(lua_State *lua, struct draft *draft)
{
    push_member(lua, draft, value_get(draft->base, walk_key(lua, -1)));
}

static bool has_index(lua_State *lua, struct draft *draft, lua_Integer at)
{
    budget_spend(lua, 1);
    lua_pushinteger(lua, at);
    draft_get(lua, draft);
    bool has = !lua_isnil(lua, -1);
    lua_pop(lua, 2);
    return has;
}

/* Looks for the end of the list from where it last was. */
lua_Integer draft_length(lua_State *lua, struct draft *draft)
{
    if (draft->length < 0)
        draft->length = value_length(draft->base);
    if (!draft_may_differ(draft))
        return draft->length;
    while (draft->length > 0 && !has_index(lua, draft, draft->length))
        draft->length--;
    while (has_index(lua, draft, draft->length + 1))
        draft->length++;
    return draft->length;
}

/* Pushes the first stored key after the one at `key` that is still there, and its value. */
static bool next_stored(lua_State *lua, struct draft *draft, int key)
{
    const struct value *base = draft->base;
    struct value after = walk_key(lua, key);
    uint32_t at = value_position(base, &after);
    if (at < base->count && value_compare(&base->entries[at].key, &after) == 0)
        at++;
    for (; at < base->count; at++) {
        budget_spend(lua, 1);
        walk_push(lua, &base->entries[at].key);
        push_member(lua, draft, &base->entries[at].value);
        if (!lua_isnil(lua, -1))
            return true;
        lua_pop(lua, 2);
    }
    return false;
}

bool draft_next(lua_State *lua, struct draft *draft)
{
    int key = lua_gettop(lua);
    luaL_checkstack(lua, 12, NULL);
    bool has_added = draft->added;
    if (has_added) {
        draft_pool_push_kept(pool_of(lua), lua, draft->added);
        lua_pushvalue(lua, key);
        has_added = walk_next(lua, -2);
    }
    bool has_stored = next_stored(lua, draft, key);
    if (has_added && has_stored) {
        struct value added = walk_key(lua, -4), stored = walk_key(lua, -2);
        if (value_compare(&added, &stored) < 0)
            lua_pop(lua, 2);
    }
    if (!has_added && !has_stored) {
        lua_settop(lua, key - 1);
        return false;
    }
    lua_copy(lua, -2, key);
    lua_copy(lua, -1, key + 1);
    lua_settop(lua, key + 1);
    return true;
}

/* Writing. */

/* Pushes the table of changes in `slot`, which it makes if there is none. */
static void push_or_make_changes(lua_State *lua, int *slot)
{
    if (*slot) {
        draft_pool_push_kept(pool_of(lua), lua, *slot);
        return;
    }
    lua_createtable(lua, 0, NOTED_KEYS);
    *slot = draft_pool_keep(pool_of(lua), lua);
}

/* Lists a draft among its parent's changes, and so on up, unless its key was written over. */
static void touch(lua_State *lua, struct draft *draft)
{
    if (!draft->parent || draft->is_listed)
        return;
    touch(lua, draft->parent);
    push_or_make_changes(lua, &draft->parent->touched);
    const struct entry *in_parent = CONTAINER_OF(draft->base, const struct entry, value);
    walk_push(lua, &in_parent->key);
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, -3) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_stored(lua, draft->base, draft->parent);
        lua_rawset(lua, -3);
    } else {
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
    draft->is_listed = true;
}

void draft_set(lua_State *lua, struct draft *draft)
{
    draft_pool_note_write(pool_of(lua));
    touch(lua, draft);
    bool is_stored = value_get(draft->base, walk_key(lua, -2))->type != VALUE_NIL;
    push_or_make_changes(lua, is_stored ? &draft->touched : &draft->added);
    if (!is_stored) {
        lua_pushvalue(lua, -3);
        if (lua_rawget(lua, -2) == LUA_TNIL)
            walk_forget(lua, -2);
        lua_pop(lua, 1);
    }
    lua_pushvalue(lua, -3);
    if (is_stored && lua_isnil(lua, -3))
        lua_pushlightuserdata(lua, NULL);
    else
        lua_pushvalue(lua, -3);
    lua_rawset(lua, -3);
    lua_pop(lua, 3);
}

void draft_mark_map(lua_State *lua, struct draft *draft)
{
    if (draft->is_map)
        return;
    draft_pool_note_write(pool_of(lua));
    touch(lua, draft);
    draft->is_map = true;
}

static int on_index(lua_State *lua)
{
    draft_get(lua, draft_at(lua, 1));
    return 1;
}

static int on_newindex(lua_State *lua)
{
    draft_set(lua, draft_at(lua, 1));
    return 0;
}

static int on_len(lua_State *lua)
{
    lua_pushinteger(lua, draft_length(lua, draft_at(lua, 1)));
    return 1;
}

void draft_open(lua_State *lua)
{
    static const luaL_Reg events[] = {
        {"__index", on_index}, {"__newindex", on_newindex}, {"__len", on_len}, {0}};
    lua_newtable(lua);
    luaL_setfuncs(lua, events, 0);
    draft_pool_open(pool_of(lua), lua);
}
