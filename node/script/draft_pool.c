#include "node/script/draft_pool.h"

#include "common/map.h"
#include "common/mem.h"
#include "node/script/budget.h"

#include <lauxlib.h>
#include <stdlib.h>

enum { LASTING_MAX = 64, FIRST_SLOTS = 8 };

struct record {
    struct draft draft;
    struct map_node by_table, by_base;
    int reference; /* to its Lua table, if it is a lasting record */
    int slot;      /* of its Lua table, if it is not */
};

struct draft_pool {
    struct map by_base;
    struct map lasting_by_table, others_by_table; /* apart, since only an emptied map shrinks */
    uint64_t stamp;                               /* of the state that its drafts are of */
    struct record lasting[LASTING_MAX];
    int lasting_used;
    int metatable, kept; /* references; the second is to false until something is kept */
    int slots_used;
    bool is_written;
};

struct draft_pool *draft_pool_new(void)
{
    return xcalloc(1, sizeof(struct draft_pool));
}

static void free_records(struct draft_pool *pool)
{
    MAP_FOREACH (node, &pool->by_base) {
        struct record *record = CONTAINER_OF(node, struct record, by_base);
        map_remove(&pool->by_base, node);
        if (record->slot) {
            map_remove(&pool->others_by_table, &record->by_table);
            free(record);
        }
    }
    pool->lasting_used = 0;
}

void draft_pool_free(struct draft_pool *pool)
{
    free_records(pool);
    MAP_FOREACH (node, &pool->lasting_by_table)
        map_remove(&pool->lasting_by_table, node);
    free(pool);
}

static void push_new_table(const struct draft_pool *pool, lua_State *lua)
{
    lua_newtable(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, pool->metatable);
    lua_setmetatable(lua, -2);
}

static uint64_t identity_of(lua_State *lua, int index)
{
    return (uintptr_t)lua_topointer(lua, index);
}

void draft_pool_open(struct draft_pool *pool, lua_State *lua)
{
    pool->metatable = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_pushboolean(lua, false);
    pool->kept = luaL_ref(lua, LUA_REGISTRYINDEX);
    for (struct record *each = pool->lasting; each < pool->lasting + LASTING_MAX; each++) {
        push_new_table(pool, lua);
        map_put(&pool->lasting_by_table, &each->by_table, identity_of(lua, -1));
        each->reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
}

int draft_pool_keep(struct draft_pool *pool, lua_State *lua)
{
    if (!pool->slots_used) {
        lua_createtable(lua, FIRST_SLOTS, 0);
        lua_rawseti(lua, LUA_REGISTRYINDEX, pool->kept);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, pool->kept);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, ++pool->slots_used);
    lua_pop(lua, 1);
    return pool->slots_used;
}

void draft_pool_push_kept(const struct draft_pool *pool, lua_State *lua, int slot)
{
    if (!slot) {
        lua_pushnil(lua);
        return;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, pool->kept);
    lua_rawgeti(lua, -1, slot);
    lua_replace(lua, -2);
}

/* Whatever can raise an error comes before the record is made. */
static struct record *new_record(struct draft_pool *pool, lua_State *lua)
{
    if (pool->lasting_used < LASTING_MAX)
        return &pool->lasting[pool->lasting_used++];
    push_new_table(pool, lua);
    int slot = draft_pool_keep(pool, lua);
    struct record *record = xcalloc(1, sizeof *record);
    record->slot = slot;
    map_put(&pool->others_by_table, &record->by_table, identity_of(lua, -1));
    lua_pop(lua, 1);
    return record;
}

void draft_pool_push(struct draft_pool *pool, lua_State *lua, const struct value *base,
                     struct draft *parent)
{
    struct map_node *node = map_get(&pool->by_base, (uintptr_t)base);
    struct record *record =
        node ? CONTAINER_OF(node, struct record, by_base) : new_record(pool, lua);
    if (!node) {
        record->draft = (struct draft){base, parent, .length = -1, .is_map = base->is_map};
        map_put(&pool->by_base, &record->by_base, (uintptr_t)base);
    }
    if (record->slot)
        draft_pool_push_kept(pool, lua, record->slot);
    else
        lua_rawgeti(lua, LUA_REGISTRYINDEX, record->reference);
}

struct draft *draft_pool_find(const struct draft_pool *pool, lua_State *lua, int index)
{
    uint64_t identity = identity_of(lua, index);
    struct map_node *node = map_get(&pool->lasting_by_table, identity);
    if (!node)
        node = map_get(&pool->others_by_table, identity);
    return node ? &CONTAINER_OF(node, struct record, by_table)->draft : NULL;
}

void draft_pool_note_write(struct draft_pool *pool)
{
    pool->is_written = true;
}

static void forget(struct draft_pool *pool, lua_State *lua)
{
    free_records(pool);
    if (pool->slots_used) {
        lua_pushboolean(lua, false);
        lua_rawseti(lua, LUA_REGISTRYINDEX, pool->kept);
    }
    pool->slots_used = 0;
    pool->is_written = false;
}

void draft_pool_begin_call(struct draft_pool *pool, lua_State *lua, uint64_t stamp)
{
    if (stamp != pool->stamp)
        forget(pool, lua);
    pool->stamp = stamp;
}

void draft_pool_end_call(struct draft_pool *pool, lua_State *lua)
{
    if (pool->is_written || budget_is_burdened(lua)) /* or they would count against the next */
        forget(pool, lua);
}
