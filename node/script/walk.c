#include "node/script/walk.h"

#include "node/script/budget.h"

#include <lauxlib.h>
#include <stdlib.h>

/* A table with no more keys than this is searched at each step, and never sorted. */
enum { FEW_KEYS = 8 };

/* In the registry, with weak values: table -> its `struct sorted`. */
static const char sorted_note, map_note;

/* A userdata, whose user value is a list that holds each key at its `slot`. */
struct sorted {
    size_t count, last;
    struct sorted_key {
        struct value key;
        lua_Integer slot;
    } keys[];
};

void walk_open(lua_State *lua)
{
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &sorted_note);
}

struct value walk_key(lua_State *lua, int index)
{
    switch (lua_type(lua, index)) {
    case LUA_TNIL:
        return (struct value){0};
    case LUA_TBOOLEAN:
        return value_boolean(lua_toboolean(lua, index));
    case LUA_TNUMBER: {
        int is_whole;
        lua_Integer whole = lua_tointegerx(lua, index, &is_whole);
        return is_whole ? value_integer(whole)
                        : (struct value){VALUE_FLOAT, .real = lua_tonumber(lua, index)};
    }
    case LUA_TSTRING: {
        size_t length;
        const char *bytes = lua_tolstring(lua, index, &length);
        return value_string(bytes, length);
    }
    default:
        return (struct value){VALUE_TABLE, .integer = (intptr_t)lua_topointer(lua, index)};
    }
}

void walk_push(lua_State *lua, const struct value *scalar)
{
    if (scalar->type == VALUE_INTEGER)
        lua_pushinteger(lua, scalar->integer);
    else if (scalar->type == VALUE_FLOAT)
        lua_pushnumber(lua, scalar->real);
    else if (scalar->type == VALUE_STRING)
        lua_pushlstring(lua, value_bytes(scalar), scalar->count);
    else if (scalar->type == VALUE_BOOLEAN)
        lua_pushboolean(lua, (int)scalar->integer);
    else
        lua_pushnil(lua);
}

bool walk_unordered(lua_State *lua, int table)
{
    table = lua_absindex(lua, table);
    while (lua_next(lua, table)) {
        budget_spend(lua, 1);
        if (!lua_islightuserdata(lua, -2))
            return true;
        lua_pop(lua, 1);
    }
    return false;
}

static int compare_keys(const void *a, const void *b, void *budget)
{
    const struct value *one = a, *other = b;
    return budget_allows(budget, 1 + one->count / 256) ? value_compare(one, other) : 0;
}

/* Pushes a new `struct sorted`. */
static void push_sorted(lua_State *lua, int table)
{
    size_t count = 0;
    for (lua_pushnil(lua); walk_unordered(lua, table); lua_pop(lua, 1))
        count++;
    struct sorted *sorted =
        lua_newuserdatauv(lua, sizeof *sorted + count * sizeof *sorted->keys, 1);
    sorted->count = sorted->last = 0;
    lua_createtable(lua, (int)count, 0);

    bool in_order = true;
    for (lua_pushnil(lua); walk_unordered(lua, table);) {
        struct sorted_key *key = &sorted->keys[sorted->count++];
        *key = (struct sorted_key){walk_key(lua, -2), (lua_Integer)sorted->count};
        in_order = in_order && (key == sorted->keys || value_compare(&key[-1].key, &key->key) < 0);
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, -3, key->slot);
    }
    lua_setiuservalue(lua, -2, 1);
    if (!in_order)
        qsort_r(sorted->keys, sorted->count, sizeof *sorted->keys, compare_keys, budget_of(lua));
    budget_spend(lua, 1);
}

static size_t first_after(const struct sorted *sorted, const struct value *key)
{
    if (sorted->last < sorted->count && value_compare(&sorted->keys[sorted->last].key, key) == 0)
        return sorted->last + 1;
    size_t low = 0, high = sorted->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (value_compare(&sorted->keys[middle].key, key) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* With a `struct sorted` on top of the stack, puts the key that follows `key` in its place. */
static void step_sorted(lua_State *lua, int table, int key)
{
    struct sorted *sorted = lua_touserdata(lua, -1);
    struct value after = walk_key(lua, key);
    lua_getiuservalue(lua, -1, 1);
    for (size_t at = first_after(sorted, &after); at < sorted->count; at++) {
        lua_rawgeti(lua, -1, sorted->keys[at].slot);
        lua_copy(lua, -1, key);
        bool is_there = lua_rawget(lua, table) != LUA_TNIL;
        lua_pop(lua, 1);
        if (is_there) {
            sorted->last = at;
            return;
        }
        budget_spend(lua, 1);
    }
    lua_pushnil(lua);
    lua_replace(lua, key);
}

/* The same by looking at every key. False, changing nothing, if there are too many for that. */
static bool step_by_search(lua_State *lua, int table, int key)
{
    struct value after = walk_key(lua, key), least = {0};
    lua_pushnil(lua);
    int best = lua_gettop(lua), seen = 0;
    for (lua_pushnil(lua); walk_unordered(lua, table); lua_pop(lua, 1)) {
        if (++seen > FEW_KEYS && after.type != VALUE_NIL)
            return false;
        struct value found = walk_key(lua, -2);
        if (value_compare(&found, &after) > 0 &&
            (least.type == VALUE_NIL || value_compare(&found, &least) < 0)) {
            least = found;
            lua_copy(lua, -2, best);
        }
    }
    lua_replace(lua, key);
    return true;
}

void walk_forget(lua_State *lua, int table)
{
    table = lua_absindex(lua, table);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &sorted_note);
    lua_pushvalue(lua, table);
    lua_pushnil(lua);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

bool walk_next(lua_State *lua, int table)
{
    table = lua_absindex(lua, table);
    int key = lua_gettop(lua), known = key + 1;
    luaL_checkstack(lua, 10, NULL);
    if (lua_isnil(lua, key))
        walk_forget(lua, table);

    lua_rawgetp(lua, LUA_REGISTRYINDEX, &sorted_note);
    lua_pushvalue(lua, table);
    if (lua_rawget(lua, known) != LUA_TNIL) {
        step_sorted(lua, table, key);
    } else if (!step_by_search(lua, table, key)) {
        lua_settop(lua, known);
        push_sorted(lua, table);
        lua_pushvalue(lua, table);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, known);
        step_sorted(lua, table, key);
    }

    lua_settop(lua, key);
    if (lua_isnil(lua, key)) {
        lua_pop(lua, 1);
        return false;
    }
    lua_pushvalue(lua, key);
    lua_rawget(lua, table);
    return true;
}

bool walk_is_map(lua_State *lua, int table)
{
    bool is_map = lua_rawgetp(lua, table, &map_note) != LUA_TNIL;
    lua_pop(lua, 1);
    return is_map;
}

void walk_mark_map(lua_State *lua, int table)
{
    table = lua_absindex(lua, table);
    lua_pushboolean(lua, true);
    lua_rawsetp(lua, table, &map_note);
}
