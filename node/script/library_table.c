/* Lua's own loops over a range cannot be interrupted, and a range may be 2^63 long. */
#include "node/script/budget.h"
#include "node/script/library.h"

#include <lauxlib.h>
#include <limits.h>
#include <lualib.h>

static lua_Integer list_length(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer length = luaL_len(lua, 1);
    luaL_argcheck(lua, length >= 0 && length < LUA_MAXINTEGER, 1, "invalid length");
    return length;
}

/* Copies from the first argument. The ranges may overlap, and must not wrap around. */
static void copy_range(lua_State *lua, lua_Integer from, lua_Integer count, int target,
                       lua_Integer to)
{
    bool is_backwards = to > from && to <= from + (count - 1) && lua_rawequal(lua, 1, target);
    for (lua_Integer done = 0; done < count; done++) {
        lua_Integer offset = is_backwards ? count - 1 - done : done;
        budget_spend(lua, 2);
        lua_geti(lua, 1, from + offset);
        lua_seti(lua, target, to + offset);
    }
}

static int list_insert(lua_State *lua)
{
    lua_Integer length = list_length(lua), at = length + 1;
    if (lua_gettop(lua) == 3) {
        at = luaL_checkinteger(lua, 2);
        luaL_argcheck(lua, at >= 1 && at <= length + 1, 2, "position out of bounds");
    } else if (lua_gettop(lua) != 2) {
        return luaL_error(lua, "wrong number of arguments to 'insert'");
    }
    if (at <= length)
        copy_range(lua, at, length - at + 1, 1, at + 1);
    lua_seti(lua, 1, at);
    return 0;
}

static int list_remove(lua_State *lua)
{
    lua_Integer length = list_length(lua), at = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, at == length || (at >= 1 && at <= length + 1), 2, "position out of bounds");
    lua_geti(lua, 1, at);
    if (at < length)
        copy_range(lua, at + 1, length - at, 1, at);
    lua_pushnil(lua);
    lua_seti(lua, 1, at < length ? length : at);
    return 1;
}

static int list_move(lua_State *lua)
{
    lua_Integer from = luaL_checkinteger(lua, 2), last = luaL_checkinteger(lua, 3);
    lua_Integer to = luaL_checkinteger(lua, 4), span, end;
    int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, target, LUA_TTABLE);
    if (last >= from) {
        luaL_argcheck(lua, !__builtin_sub_overflow(last, from, &span) && span < LUA_MAXINTEGER, 3,
                      "too many elements to move");
        luaL_argcheck(lua, !__builtin_add_overflow(to, span, &end), 4, "destination wrap around");
        copy_range(lua, from, span + 1, target, to);
    }
    lua_pushvalue(lua, target);
    return 1;
}

static int list_concat(lua_State *lua)
{
    size_t gap_length;
    lua_Integer length = list_length(lua);
    const char *gap = luaL_optlstring(lua, 2, "", &gap_length);
    lua_Integer at = luaL_optinteger(lua, 3, 1), last = luaL_optinteger(lua, 4, length);
    luaL_Buffer out;
    luaL_buffinit(lua, &out);
    for (; at <= last; at++) {
        budget_spend(lua, 2);
        lua_geti(lua, 1, at);
        if (!lua_isstring(lua, -1))
            return luaL_error(lua, "invalid value (%s) at index %I in table for 'concat'",
                              luaL_typename(lua, -1), at);
        luaL_addvalue(&out);
        if (luaL_bufflen(&out) > STRING_BYTES_MAX)
            return budget_stop(lua, OVERRUN_STRING);
        if (at == last)
            break;
        luaL_addlstring(&out, gap, gap_length);
    }
    luaL_pushresult(&out);
    return 1;
}

static int list_unpack(lua_State *lua)
{
    lua_Integer first = luaL_optinteger(lua, 2, 1), span;
    lua_Integer last = lua_isnoneornil(lua, 3) ? luaL_len(lua, 1) : luaL_checkinteger(lua, 3);
    if (last < first)
        return 0;
    if (__builtin_sub_overflow(last, first, &span) || span > INT_MAX / 2 ||
        !lua_checkstack(lua, (int)span + 2))
        return luaL_error(lua, "too many results to unpack");
    for (lua_Integer offset = 0; offset <= span; offset++) {
        budget_spend(lua, 1);
        lua_geti(lua, 1, first + offset);
    }
    return (int)span + 1;
}

/* The script's own comparison, or nil, is the upvalue. */
static int compare_within_budget(lua_State *lua)
{
    budget_spend(lua, 4 + (lua_type(lua, 1) == LUA_TSTRING ? (int64_t)lua_rawlen(lua, 1) / 4 : 0));
    if (lua_isnil(lua, lua_upvalueindex(1))) {
        lua_pushboolean(lua, lua_compare(lua, 1, 2, LUA_OPLT));
        return 1;
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, 2, 1);
    return 1;
}

/* Lua's own is the upvalue. */
static int list_sort(lua_State *lua)
{
    lua_settop(lua, 2);
    if (!lua_isnil(lua, 2))
        luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushcclosure(lua, compare_within_budget, 1);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void library_open_table(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"insert", list_insert}, {"remove", list_remove},
                                         {"move", list_move},     {"concat", list_concat},
                                         {"unpack", list_unpack}, {0}};
    luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, true);
    luaL_setfuncs(lua, functions, 0);
    lua_getfield(lua, -1, "sort");
    lua_pushcclosure(lua, list_sort, 1);
    lua_setfield(lua, -2, "sort");
    lua_pop(lua, 1);
}
