#include "node/script/modules.h"

#include "node/script/budget.h"

#include <lauxlib.h>

/* In the registry. While a module is being loaded, its value is a light userdata. */
static const char sources_note, loaded_note;

const struct script_file *modules_find(const struct sources *sources, const char *path)
{
    for (size_t i = 0; i < sources->count; i++)
        if (strcmp(sources->files[i].path, path) == 0)
            return &sources->files[i];
    return NULL;
}

void modules_run(lua_State *lua, const struct script_file *file)
{
    static const char byte_order_mark[3] = "\xef\xbb\xbf";
    size_t skipped = file->length >= 3 && memcmp(file->text, byte_order_mark, 3) == 0 ? 3 : 0;
    const char *name = lua_pushfstring(lua, "@%s", file->path);

    /* Compiling takes as long as the file is, which is no fault of the script's. */
    struct budget *budget = budget_of(lua);
    int64_t began_us = budget_now_us(budget);
    int status = luaL_loadbufferx(lua, file->text + skipped, file->length - skipped, name, "t");
    if (status == LUA_OK)
        budget->began_us += budget_now_us(budget) - began_us;
    else if (file->length > skipped && file->text[skipped] == LUA_SIGNATURE[0])
        luaL_error(lua, "%s:1: this is bytecode, and a game must be source", file->path);
    else
        lua_error(lua);
    lua_remove(lua, -2);
    lua_call(lua, 0, 1);
}

static int require(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    lua_settop(lua, 1);
    const char *stem = luaL_gsub(lua, name, ".", "/");
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &loaded_note);
    int loaded = lua_gettop(lua), type = lua_getfield(lua, loaded, stem);
    if (type == LUA_TLIGHTUSERDATA)
        return luaL_error(lua, "module '%s' requires itself, perhaps through others", name);
    if (type != LUA_TNIL)
        return 1;

    lua_rawgetp(lua, LUA_REGISTRYINDEX, &sources_note);
    const struct sources *sources = lua_touserdata(lua, -1);
    if (!sources)
        return luaL_error(lua, "require '%s' at the top of the file, not during a game", name);
    const struct script_file *file = modules_find(sources, lua_pushfstring(lua, "%s.lua", stem));
    if (!file)
        file = modules_find(sources, lua_pushfstring(lua, "%s/init.lua", stem));
    if (!file)
        return luaL_error(lua, "module '%s' not found: the game has no %s.lua", name, stem);

    lua_pushlightuserdata(lua, NULL);
    lua_setfield(lua, loaded, stem);
    modules_run(lua, file);
    if (lua_isnil(lua, -1))
        lua_pushboolean(lua, true);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, loaded, stem);
    return 1;
}

void modules_open(lua_State *lua, const struct sources *sources)
{
    lua_pushlightuserdata(lua, (void *)sources);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &sources_note);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &loaded_note);
    lua_register(lua, "require", require);
}

void modules_close(lua_State *lua)
{
    lua_pushnil(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &sources_note);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &loaded_note);
}
