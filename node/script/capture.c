#include "node/script/capture.h"

#include "common/minmax.h"
#include "node/script/draft.h"
#include "node/script/frozen.h"
#include "node/script/loaded.h"
#include "node/script/walk.h"

#include <lauxlib.h>
#include <math.h>

enum { SHOWN_KEY_BYTES = 40 };

struct captor {
    lua_State *lua;
    struct capture *capture;
    struct workbench *bench;
    /* What a change adds and removes is summed apart, since it may be met in either order. */
    int64_t added, removed;
    int64_t entries;
    int depth;
    struct step {
        const void *table;
        struct value key;
    } * path; /* room for VALUE_DEPTH_MAX */
};

static void add_key(luaL_Buffer *text, const struct value *key)
{
    if (key->type == VALUE_STRING) {
        luaL_addchar(text, '.');
        luaL_addlstring(text, value_bytes(key), min_of(key->count, SHOWN_KEY_BYTES));
        return;
    }
    if (key->type == VALUE_BOOLEAN)
        lua_pushstring(text->L, key->integer ? "[true]" : "[false]");
    else
        lua_pushfstring(text->L, "[%I]", (lua_Integer)key->integer);
    luaL_addvalue(text);
}

static void fail(const struct captor *captor, const char *problem)
{
    luaL_Buffer text;
    luaL_buffinit(captor->lua, &text);
    luaL_addstring(&text, captor->capture->name);
    for (int i = 0; i < captor->depth; i++)
        add_key(&text, &captor->path[i].key);
    luaL_addchar(&text, ' ');
    luaL_addstring(&text, problem);
    luaL_pushresult(&text);
    lua_error(captor->lua);
}

static void fail_for_size(const struct captor *captor)
{
    const struct capture *capture = captor->capture;
    const char *problem = lua_pushfstring(captor->lua, "is too large: all of %s may have %I bytes",
                                          capture->name, (lua_Integer)capture->weight_max);
    if (capture->setting)
        problem = lua_pushfstring(captor->lua, "%s (%s)", problem, capture->setting);
    fail(captor, problem);
}

static void add_weight(struct captor *captor, int64_t weight)
{
    captor->added += weight;
    if (captor->added > captor->capture->weight_max)
        fail_for_size(captor);
}

/* The workbench is outside Lua's heap, so it is held here to the allocator's limit. */
static void add_entry(struct captor *captor, struct value key, struct value value)
{
    if (++captor->entries * (int64_t)sizeof(struct entry) >
        2 * budget_of(captor->lua)->memory_bytes)
        budget_stop(captor->lua, OVERRUN_MEMORY);
    workbench_add(captor->bench, key, value);
}

/* The table at `index` is about to be gone through. */
static void enter(struct captor *captor, int index)
{
    const void *table = lua_topointer(captor->lua, index);
    luaL_checkstack(captor->lua, 12, NULL);
    for (int i = 0; i < captor->depth; i++)
        if (captor->path[i].table == table)
            fail(captor, "is a cycle: a table cannot hold itself");
    if (captor->depth == VALUE_DEPTH_MAX)
        fail(captor, "is nested too deeply");
    captor->path[captor->depth].table = table;
}

/* Goes down from the table that was entered, by the key that is second on the stack. */
static struct value descend(struct captor *captor)
{
    lua_State *lua = captor->lua;
    struct value key = walk_key(lua, -2);
    if (key.type == VALUE_FLOAT || key.type == VALUE_TABLE)
        fail(captor, lua_pushfstring(lua, "has a %s as a key: use integers, strings or booleans",
                                     key.type == VALUE_FLOAT ? "float" : luaL_typename(lua, -2)));
    captor->path[captor->depth++].key = key;
    return key;
}

static struct value take_value(struct captor *captor, int index);

/* Adds the entries of `source`, which is a plain table or nil, to the table being built. */
static void take_entries(struct captor *captor, int source)
{
    lua_State *lua = captor->lua;
    if (lua_isnil(lua, source))
        return;
    int value_at = lua_gettop(lua) + 2;
    for (lua_pushnil(lua); walk_unordered(lua, source); lua_pop(lua, 1)) {
        if (lua_islightuserdata(lua, value_at))
            continue;
        struct value key = descend(captor);
        add_weight(captor, ENTRY_WEIGHT + value_weight(&key));
        add_entry(captor, key, take_value(captor, value_at));
        captor->depth--;
    }
}

/* `depth` tables hold it. */
static struct value take_stored(struct captor *captor, const struct value *stored, int depth)
{
    const struct capture *capture = captor->capture;
    struct measured measured =
        memo_measure(depth ? capture->memo : NULL, stored, capture->weight_max);
    add_weight(captor, measured.weight);
    if (depth + measured.depth > VALUE_DEPTH_MAX)
        fail(captor, "is nested too deeply");
    return measured.value;
}

static void take_untouched(struct captor *captor, const struct value *base, int touched)
{
    lua_State *lua = captor->lua;
    for (uint32_t i = 0; i < base->count; i++) {
        const struct entry *entry = &base->entries[i];
        budget_spend(lua, 1);
        if (!lua_isnil(lua, touched)) {
            walk_push(lua, &entry->key);
            bool is_touched = lua_rawget(lua, touched) != LUA_TNIL;
            lua_pop(lua, 1);
            if (is_touched)
                continue;
        }
        add_weight(captor, ENTRY_WEIGHT + value_weight(&entry->key));
        struct value value = take_stored(captor, &entry->value, captor->depth + 1);
        add_entry(captor, entry->key, value);
    }
}

static struct value take_draft(struct captor *captor, int index, const struct draft *draft)
{
    lua_State *lua = captor->lua;
    if (!draft_may_differ(draft))
        return take_stored(captor, draft->base, captor->depth);
    enter(captor, index);
    draft_push_changes(lua, draft);
    int added = lua_gettop(lua), touched = added - 1;
    size_t mark = workbench_begin(captor->bench);
    take_untouched(captor, draft->base, touched);
    take_entries(captor, touched);
    take_entries(captor, added);
    lua_pop(lua, 2);
    return workbench_end(captor->bench, mark, (struct value){VALUE_TABLE, .is_map = draft->is_map});
}

static struct value take_table(struct captor *captor, int index)
{
    lua_State *lua = captor->lua;
    const struct draft *draft = draft_at(lua, index);
    if (draft)
        return take_draft(captor, index, draft);
    enter(captor, index);
    int top = lua_gettop(lua), source = index;
    if (lua_getmetatable(lua, index)) { /* as all frozen tables have */
        if (!captor->capture->allows_metatables && frozen_get_metatable(lua, index))
            fail(captor, "has a metatable, which cannot be stored");
        if (frozen_push_contents(lua, index))
            source = lua_gettop(lua);
    }
    struct value table = {VALUE_TABLE, .is_map = walk_is_map(lua, index)};
    size_t mark = workbench_begin(captor->bench);
    take_entries(captor, source);
    lua_settop(lua, top);
    return workbench_end(captor->bench, mark, table);
}

static struct value take_value(struct captor *captor, int index)
{
    lua_State *lua = captor->lua;
    int type = lua_type(lua, index);
    if (type == LUA_TTABLE)
        return take_table(captor, index);
    if (type == LUA_TNUMBER && lua_isinteger(lua, index))
        return value_integer(lua_tointeger(lua, index));
    if (type == LUA_TNUMBER) {
        if (isnan(lua_tonumber(lua, index)))
            fail(captor, "is NaN, which is not plain data");
        return (struct value){VALUE_FLOAT, .real = lua_tonumber(lua, index)};
    }
    struct value scalar = walk_key(lua, index);
    if (scalar.type == VALUE_TABLE)
        fail(captor,
             lua_pushfstring(lua, "is a %s, which is not plain data", lua_typename(lua, type)));
    add_weight(captor, value_weight(&scalar));
    return scalar;
}

/* Floats are compared by their bits, so that -0.0 is not 0.0. */
static bool is_unchanged(const struct value *change, const struct value *stored)
{
    if (change->type == VALUE_PATCH)
        return !change->count;
    if (change->type != stored->type || change->type == VALUE_TABLE)
        return false;
    return change->type == VALUE_FLOAT ? change->integer == stored->integer
                                       : value_compare(change, stored) == 0;
}

static struct value take_change(struct captor *captor, int index, const struct value *stored)
{
    lua_State *lua = captor->lua;
    const struct draft *draft = draft_at(lua, index);
    if (!draft || draft->base != stored || draft->is_map != stored->is_map) {
        captor->removed += value_weight(stored);
        return lua_islightuserdata(lua, index) ? (struct value){0} : take_value(captor, index);
    }

    enter(captor, index);
    draft_push_changes(lua, draft);
    int added = lua_gettop(lua), touched = added - 1;
    size_t mark = workbench_begin(captor->bench);
    for (lua_pushnil(lua); draft->touched && walk_unordered(lua, touched); lua_pop(lua, 1)) {
        struct value key = descend(captor);
        const struct value *old = value_get(stored, key);
        struct value change = take_change(captor, lua_gettop(lua), old);
        if (change.type == VALUE_NIL)
            captor->removed += ENTRY_WEIGHT + value_weight(&key);
        if (!is_unchanged(&change, old))
            add_entry(captor, key, change);
        captor->depth--;
    }
    take_entries(captor, added);
    lua_settop(lua, touched - 1);
    return workbench_end(captor->bench, mark, (struct value){.type = VALUE_PATCH});
}

struct value capture_change(lua_State *lua, int index, const struct value *stored,
                            struct capture *capture)
{
    struct step path[VALUE_DEPTH_MAX];
    struct captor captor = {lua, capture, &script_of(lua)->bench, .path = path};
    workbench_clear(captor.bench);
    struct value change = take_change(&captor, lua_absindex(lua, index), stored);
    capture->weight += captor.added - captor.removed;
    if (captor.added > captor.removed && capture->weight > capture->weight_max)
        fail_for_size(&captor);
    budget_spend(lua, captor.added / ENTRY_WEIGHT);
    return change;
}

struct value capture_value(lua_State *lua, int index, struct capture *capture)
{
    static const struct value nothing;
    return capture_change(lua, index, &nothing, capture);
}
