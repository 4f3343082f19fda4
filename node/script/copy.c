#include "node/script/copy.h"

#include "node/script/budget.h"
#include "node/script/walk.h"

#include <lauxlib.h>
#include <string.h>

void copy_value(lua_State *lua, const struct value *value)
{
    if (value->type != VALUE_TABLE) {
        walk_push(lua, value);
        return;
    }
    luaL_checkstack(lua, 4, NULL);
    int length = (int)value_length(value);
    lua_createtable(lua, length, (int)value->count - length);
    if (value->is_map)
        walk_mark_map(lua, -1);
    for (uint32_t i = 0; i < value->count; i++) {
        budget_spend(lua, 1);
        walk_push(lua, &value->entries[i].key);
        copy_value(lua, &value->entries[i].value);
        lua_rawset(lua, -3);
    }
}

/* Whether it is written as an integer key would be. */
static bool spells_integer(const char *key)
{
    const char *digits = key + (*key == '-');
    size_t count = strspn(digits, "0123456789");
    return count && count < 19 && !digits[count] && (*digits != '0' || strcmp(key, "0") == 0);
}

static void copy_object(lua_State *lua, const json_t *object, bool as_setup)
{
    const char *key;
    json_t *member;
    lua_createtable(lua, 0, (int)json_object_size(object));
    json_object_foreach ((json_t *)object, key, member) {
        if (as_setup && spells_integer(key))
            lua_stringtonumber(lua, key);
        else
            lua_pushstring(lua, key);
        copy_json(lua, member, as_setup);
        lua_rawset(lua, -3);
    }
    if (as_setup || !json_object_size(object))
        walk_mark_map(lua, -1);
}

void copy_json(lua_State *lua, const json_t *json, bool as_setup)
{
    luaL_checkstack(lua, 4, NULL);
    if (json_is_object(json)) {
        copy_object(lua, json, as_setup);
    } else if (json_is_array(json)) {
        lua_createtable(lua, (int)json_array_size(json), 0);
        for (size_t i = 0; i < json_array_size(json); i++) {
            copy_json(lua, json_array_get(json, i), as_setup);
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (json_is_string(json)) {
        lua_pushlstring(lua, json_string_value(json), json_string_length(json));
    } else if (json_is_integer(json)) {
        lua_pushinteger(lua, json_integer_value(json));
    } else if (json_is_real(json)) {
        lua_pushnumber(lua, json_real_value(json));
    } else if (json_is_boolean(json)) {
        lua_pushboolean(lua, json_is_true(json));
    } else {
        lua_pushnil(lua);
    }
}
