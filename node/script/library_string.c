#include "node/script/library.h"
#include "node/script/pattern.h"

#include <lauxlib.h>
#include <lualib.h>

struct text {
    const char *bytes;
    size_t length;
};

static struct text text_argument(lua_State *lua, int index)
{
    struct text text;
    text.bytes = luaL_checklstring(lua, index, &text.length);
    return text;
}

/* The offset at which a search begins, which may be past the end. */
static size_t start_argument(lua_State *lua, int index, size_t length)
{
    lua_Integer start = luaL_optinteger(lua, index, 1);
    if (start >= 0)
        return start ? start - 1 : 0;
    return start < -(lua_Integer)length ? 0 : length + start;
}

static bool take_anchor(struct text *pattern)
{
    bool is_anchored = pattern->length && *pattern->bytes == '^';
    pattern->bytes += is_anchored;
    pattern->length -= is_anchored;
    return is_anchored;
}

/* With no captures, the first is the whole match. */
static void push_capture(const struct pattern *pattern, int index, const char *from, const char *to)
{
    const struct pattern_capture *capture = &pattern->captures[index];
    if (!pattern->capture_count)
        lua_pushlstring(pattern->lua, from, to - from);
    else if (!capture->is_closed)
        luaL_error(pattern->lua, "unfinished capture");
    else if (capture->is_position)
        lua_pushinteger(pattern->lua, capture->from - pattern->subject + 1);
    else
        lua_pushlstring(pattern->lua, capture->from, capture->to - capture->from);
}

static int push_captures(const struct pattern *pattern, const char *from, const char *to)
{
    int count = pattern->capture_count ? pattern->capture_count : 1;
    luaL_checkstack(pattern->lua, count, NULL);
    for (int i = 0; i < count; i++)
        push_capture(pattern, i, from, to);
    return count;
}

static int push_span(lua_State *lua, struct text subject, const char *from, const char *to)
{
    lua_pushinteger(lua, from - subject.bytes + 1);
    lua_pushinteger(lua, to - subject.bytes);
    return 2;
}

static bool is_plain(struct text pattern)
{
    for (const char *special = "^$*+?.([%-"; *special; special++)
        if (memchr(pattern.bytes, *special, pattern.length))
            return false;
    return true;
}

static int search(lua_State *lua, bool is_find)
{
    struct text subject = text_argument(lua, 1), sought = text_argument(lua, 2);
    size_t start = start_argument(lua, 3, subject.length);
    if (start <= subject.length && is_find && (lua_toboolean(lua, 4) || is_plain(sought))) {
        const char *found =
            memmem(subject.bytes + start, subject.length - start, sought.bytes, sought.length);
        if (found)
            return push_span(lua, subject, found, found + sought.length);
        start = SIZE_MAX;
    }

    struct pattern pattern;
    size_t last = take_anchor(&sought) && start < subject.length ? start : subject.length;
    if (start <= last)
        pattern_prepare(&pattern, lua, sought.bytes, sought.length, subject.bytes, subject.length);
    for (; start <= last; start++) {
        const char *from = subject.bytes + start, *to = pattern_match(&pattern, from);
        if (!to)
            continue;
        int count = is_find ? push_span(lua, subject, from, to) : 0;
        return count + (is_find && !pattern.capture_count ? 0 : push_captures(&pattern, from, to));
    }
    lua_pushnil(lua);
    return 1;
}

static int string_find(lua_State *lua)
{
    return search(lua, true);
}

static int string_match(lua_State *lua)
{
    return search(lua, false);
}

/* A userdata, so that an iterator is known to be something that cannot be frozen. */
struct progress {
    size_t start;
    const char *last_end; /* no match may end here again */
};

static int next_match(lua_State *lua)
{
    struct text subject = text_argument(lua, lua_upvalueindex(1));
    struct text sought = text_argument(lua, lua_upvalueindex(2));
    struct progress *progress = lua_touserdata(lua, lua_upvalueindex(3));
    struct pattern pattern;
    pattern_prepare(&pattern, lua, sought.bytes, sought.length, subject.bytes, subject.length);
    for (size_t start = progress->start; start <= subject.length; start++) {
        const char *from = subject.bytes + start, *to = pattern_match(&pattern, from);
        if (to && to != progress->last_end) {
            *progress = (struct progress){to - subject.bytes, to};
            return push_captures(&pattern, from, to);
        }
    }
    return 0;
}

static int string_gmatch(lua_State *lua)
{
    size_t start = start_argument(lua, 3, text_argument(lua, 1).length);
    text_argument(lua, 2);
    lua_settop(lua, 2);
    struct progress *progress = lua_newuserdatauv(lua, sizeof *progress, 0);
    *progress = (struct progress){.start = start};
    lua_pushcclosure(lua, next_match, 3);
    return 1;
}

enum { REPLACEMENT = 3 }; /* gsub's argument */

static void add_template(luaL_Buffer *out, const struct pattern *pattern, const char *from,
                         const char *to)
{
    struct text template = text_argument(out->L, REPLACEMENT);
    for (size_t i = 0; i < template.length; i++) {
        budget_spend(out->L, 1);
        if (template.bytes[i] != '%' || template.bytes[++i] == '%') {
            luaL_addchar(out, template.bytes[i]);
            continue;
        }
        int number = template.bytes[i] - '0';
        if (number < 0 || number > 9)
            luaL_error(out->L, "invalid use of '%%' in replacement string");
        if (number > 1 && number > pattern->capture_count)
            luaL_error(out->L, "invalid capture index %%%d in replacement string", number);
        budget_spend(out->L, (to - from) / 16);
        if (number) {
            push_capture(pattern, number - 1, from, to);
            luaL_addvalue(out);
        } else {
            luaL_addlstring(out, from, to - from);
        }
    }
}

static void add_replacement(luaL_Buffer *out, const struct pattern *pattern, const char *from,
                            const char *to)
{
    lua_State *lua = out->L;
    if (lua_isstring(lua, REPLACEMENT)) {
        add_template(out, pattern, from, to);
        return;
    }
    if (lua_istable(lua, REPLACEMENT)) {
        push_capture(pattern, 0, from, to);
        lua_gettable(lua, REPLACEMENT);
    } else {
        lua_pushvalue(lua, REPLACEMENT);
        lua_call(lua, push_captures(pattern, from, to), 1);
    }
    if (lua_isstring(lua, -1)) {
        luaL_addvalue(out);
        return;
    }
    if (lua_toboolean(lua, -1))
        luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    lua_pop(lua, 1);
    luaL_addlstring(out, from, to - from);
}

static int string_gsub(lua_State *lua)
{
    struct text subject = text_argument(lua, 1), sought = text_argument(lua, 2);
    lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER), count = 0;
    luaL_argexpected(lua,
                     lua_isstring(lua, REPLACEMENT) || lua_istable(lua, REPLACEMENT) ||
                         lua_isfunction(lua, REPLACEMENT),
                     REPLACEMENT, "string/function/table");
    bool is_anchored = take_anchor(&sought);
    struct pattern pattern;
    pattern_prepare(&pattern, lua, sought.bytes, sought.length, subject.bytes, subject.length);

    luaL_Buffer out;
    luaL_buffinit(lua, &out);
    const char *copied = subject.bytes;
    for (size_t at = 0; count < most && at <= subject.length;) {
        const char *from = subject.bytes + at, *to = pattern_match(&pattern, from);
        if (to && (!count || to != copied)) {
            luaL_addlstring(&out, copied, from - copied);
            add_replacement(&out, &pattern, from, to);
            count++;
            copied = to;
            at = to - subject.bytes;
        } else {
            at++;
        }
        if (is_anchored)
            break;
    }
    luaL_addlstring(&out, copied, pattern.subject_end - copied);
    luaL_pushresult(&out);
    lua_pushinteger(lua, count);
    return 2;
}

/* Lua's own is the upvalue. It would count to any number, even with nothing to repeat. */
static int string_rep(lua_State *lua)
{
    size_t length = text_argument(lua, 1).length, gap;
    lua_Integer count = luaL_checkinteger(lua, 2);
    luaL_optlstring(lua, 3, "", &gap);
    if (count <= 0 || length + gap == 0) {
        lua_pushliteral(lua, "");
        return 1;
    }
    if ((size_t)count > (STRING_BYTES_MAX + gap) / (length + gap))
        return budget_stop(lua, OVERRUN_STRING);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void library_open_string(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"find", string_find},
                                         {"match", string_match},
                                         {"gmatch", string_gmatch},
                                         {"gsub", string_gsub},
                                         {0}};
    luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, true);
    luaL_setfuncs(lua, functions, 0);
    lua_getfield(lua, -1, "rep");
    lua_pushcclosure(lua, string_rep, 1);
    lua_setfield(lua, -2, "rep");
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");

    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 3);
}
