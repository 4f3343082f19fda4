/* Pushes data into Lua as new, ordinary tables. */
#pragma once

#include "node/script/value.h"

#include <jansson.h>
#include <lua.h>

void copy_value(lua_State *lua, const struct value *value);

/* A null, or NULL, is nil. With `as_setup`, keys that spell integers become integers. An object
 * that would otherwise be shown again as an array is marked as a map. */
void copy_json(lua_State *lua, const json_t *json, bool as_setup);
