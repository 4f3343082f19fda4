#include "node/script/drafts.h"

#include "common/map.h"
#include "common/mem.h"

#include <lauxlib.h>
#include <stdlib.h>

enum { LASTING_MAX = 64, FIRST_SLOTS = 8 };

struct record {
    struct draft draft;
    struct map_node by_table, by_base;
    int reference; /* to its Lua table, if it is a lasting record */
    int slot;      /* of its Lua table, if it is not */
};

struct drafts {
    struct map by_table, by_base;
    struct record lasting[LASTING_MAX];
    int lasting_used;
    int metatable, kept; /* references; the second is to false until the call keeps something */
    int slots_used;
};

struct drafts *drafts_new(void)
{
    return xcalloc(1, sizeof(struct drafts));
}

void drafts_free(struct drafts *drafts)
{
    MAP_FOREACH (node, &drafts->by_table)
        map_remove(&drafts->by_table, node);
    free(drafts);
}

static void push_new_table(const struct drafts *drafts, lua_State *lua)
{
    lua_newtable(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, drafts->metatable);
    lua_setmetatable(lua, -2);
}

static uint64_t identity_of(lua_State *lua, int index)
{
    return (uintptr_t)lua_topointer(lua, index);
}

void drafts_open(struct drafts *drafts, lua_State *lua)
{
    drafts->metatable = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_pushboolean(lua, false);
    drafts->kept = luaL_ref(lua, LUA_REGISTRYINDEX);
    for (struct record *each = drafts->lasting; each < drafts->lasting + LASTING_MAX; each++) {
        push_new_table(drafts, lua);
        map_put(&drafts->by_table, &each->by_table, identity_of(lua, -1));
        each->reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
}

int drafts_keep(struct drafts *drafts, lua_State *lua)
{
    if (!drafts->slots_used) {
        lua_createtable(lua, FIRST_SLOTS, 0);
        lua_rawseti(lua, LUA_REGISTRYINDEX, drafts->kept);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, drafts->kept);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, ++drafts->slots_used);
    lua_pop(lua, 1);
    return drafts->slots_used;
}

void drafts_push_kept(const struct drafts *drafts, lua_State *lua, int slot)
{
    if (!slot) {
        lua_pushnil(lua);
        return;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, drafts->kept);
    lua_rawgeti(lua, -1, slot);
    lua_replace(lua, -2);
}

/* Whatever can raise an error comes before the record is made. */
static struct record *new_record(struct drafts *drafts, lua_State *lua)
{
    if (drafts->lasting_used < LASTING_MAX)
        return &drafts->lasting[drafts->lasting_used++];
    push_new_table(drafts, lua);
    int slot = drafts_keep(drafts, lua);
    struct record *record = xcalloc(1, sizeof *record);
    record->slot = slot;
    map_put(&drafts->by_table, &record->by_table, identity_of(lua, -1));
    lua_pop(lua, 1);
    return record;
}

void drafts_push(struct drafts *drafts, lua_State *lua, const struct value *base,
                 struct draft *parent)
{
    struct map_node *node = map_get(&drafts->by_base, (uintptr_t)base);
    struct record *record =
        node ? CONTAINER_OF(node, struct record, by_base) : new_record(drafts, lua);
    if (!node) {
        record->draft = (struct draft){base, parent, .length = -1, .is_map = base->is_map};
        map_put(&drafts->by_base, &record->by_base, (uintptr_t)base);
    }
    if (record->slot)
        drafts_push_kept(drafts, lua, record->slot);
    else
        lua_rawgeti(lua, LUA_REGISTRYINDEX, record->reference);
}

struct draft *drafts_find(const struct drafts *drafts, lua_State *lua, int index)
{
    struct map_node *node = map_get(&drafts->by_table, identity_of(lua, index));
    return node ? &CONTAINER_OF(node, struct record, by_table)->draft : NULL;
}

void drafts_forget(struct drafts *drafts, lua_State *lua)
{
    MAP_FOREACH (node, &drafts->by_base) {
        struct record *record = CONTAINER_OF(node, struct record, by_base);
        map_remove(&drafts->by_base, node);
        if (record->slot) {
            map_remove(&drafts->by_table, &record->by_table);
            free(record);
        }
    }
    if (drafts->slots_used) {
        lua_pushboolean(lua, false);
        lua_rawseti(lua, LUA_REGISTRYINDEX, drafts->kept);
    }
    drafts->lasting_used = drafts->slots_used = 0;
}
