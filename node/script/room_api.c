#include "node/script/room_api.h"

#include "common/minmax.h"
#include "node/room/barrier.h"
#include "node/script/call.h"
#include "node/script/capture.h"
#include "node/script/copy.h"
#include "node/script/literal.h"
#include "node/script/shape.h"

#include <lauxlib.h>
#include <math.h>

enum { EVENTS_MAX = 256, KIND_BYTES_MAX = 64, PRINTS_MAX = 50, PRINT_BYTES_MAX = 1000 };

#define DELAY_MAX_MS (INT64_C(365) * 24 * 3600000)

static const char metatable_note; /* in the registry */

static struct call *call_in_game(lua_State *lua, const char *function)
{
    struct call *call = script_of(lua)->call;
    if (!call->play)
        luaL_error(lua, "room.%s needs a running game, and this is the lobby", function);
    return call;
}

static uint64_t draw(lua_State *lua)
{
    const struct call *call = script_of(lua)->call;
    if (!call || !call->table)
        return luaL_error(lua,
                          "there is no chance %s: draw in start or a command, and keep it in state",
                          call ? "in a view" : "while the game loads");
    return table_seed(call->table);
}

static int draw_random(lua_State *lua)
{
    int count = lua_gettop(lua);
    if (!count) {
        lua_pushnumber(lua, ldexp((double)(draw(lua) >> 11), -53));
        return 1;
    }
    lua_Integer low = count > 1 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, count > 1 ? 2 : 1);
    luaL_argcheck(lua, low <= high, count > 1 ? 2 : 1, "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low + 1, drawn = draw(lua);
    uint64_t chosen = (uint64_t)low + (span ? drawn % span : drawn);
    lua_pushinteger(lua, (lua_Integer)chosen);
    return 1;
}

static int ignore_seed(lua_State *lua)
{
    return 0;
}

/* When a delay ends: NEVER for nil. */
static int64_t due_argument(lua_State *lua, const struct call *call, int index)
{
    if (lua_isnoneornil(lua, index))
        return NEVER;
    lua_Number ms = luaL_checknumber(lua, index);
    luaL_argcheck(lua, ms <= (lua_Number)DELAY_MAX_MS, index, "a delay is at most a year, in ms");
    return table_now_ms(call->table) +
           (int64_t)ceil(fmax(ms, call->is_unprompted ? UNPROMPTED_DELAY_MS : 0));
}

/* The player's id at `index`, or NOBODY if it is something else. */
static int to_player(lua_State *lua, int index)
{
    lua_Integer id = lua_type(lua, index) == LUA_TNUMBER ? lua_tointeger(lua, index) : NOBODY;
    return id > NOBODY && id <= INT32_MAX ? (int)id : NOBODY;
}

static int room_timer(lua_State *lua)
{
    struct call *call = call_in_game(lua, "timer");
    const char *wanted = luaL_checkstring(lua, 1), *name = NULL;
    const json_t *names = json_object_get(call->script->description, "timers");
    for (size_t i = 0; i < json_array_size(names); i++)
        if (strcmp(json_string_value(json_array_get(names, i)), wanted) == 0)
            name = json_string_value(json_array_get(names, i));
    if (!name)
        return luaL_error(lua, "there is no function timers.%s", wanted);

    struct effects *effects = &call->effects;
    int at = 0;
    while (at < effects->timer_count && effects->timers[at].name != name)
        at++;
    effects->timers[at] = (struct timer_change){name, due_argument(lua, call, 2)};
    effects->timer_count += at == effects->timer_count;
    return 0;
}

static int room_emit(lua_State *lua)
{
    struct effects *effects = &script_of(lua)->call->effects;
    const char *kind = luaL_checkstring(lua, 1);
    lua_settop(lua, 3);
    int player = to_player(lua, 3);
    luaL_argcheck(lua, *kind && strlen(kind) <= KIND_BYTES_MAX, 1, "a kind has 1 to 64 bytes");
    luaL_argcheck(lua, strcmp(kind, "chat") != 0 && strcmp(kind, "game_error") != 0, 1,
                  "that kind is the room's own");
    luaL_argexpected(lua, player || lua_isnil(lua, 3), 3, "a player's id");
    if (effects->event_count == EVENTS_MAX || effects->events.length > SHOWN_BYTES_MAX)
        return luaL_error(lua, "too many events: one call may emit %d, of %d bytes in all",
                          EVENTS_MAX, SHOWN_BYTES_MAX);

    struct capture capture = {"data", SHOWN_BYTES_MAX, .allows_metatables = true};
    struct value data = capture_value(lua, 2, &capture);
    struct buf json = {0};
    shape_write(&json, NULL, &data);
    buf_add(&effects->events, &player, sizeof player);
    buf_add(&effects->events, kind, strlen(kind) + 1);
    buf_add(&effects->events, buf_text(&json), json.length + 1);
    buf_free(&json);
    effects->event_count++;
    return 0;
}

static int room_finish(lua_State *lua)
{
    struct effects *effects = &call_in_game(lua, "finish")->effects;
    if (lua_isnoneornil(lua, 1)) {
        lua_settop(lua, 0);
        lua_newtable(lua);
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    bool has_winner = lua_getfield(lua, 1, "winner") != LUA_TNIL;
    int winner = to_player(lua, -1);
    luaL_argcheck(lua, winner || !has_winner, 1, "winner must be a player's id, or nil");

    struct capture capture = {"result", SHOWN_BYTES_MAX, .allows_metatables = true};
    struct value result = capture_value(lua, 1, &capture);
    if (!effects->result.length) {
        literal_write(&effects->result, &result);
        effects->winner = winner;
    }
    return 0;
}

static bool is_listed(lua_State *lua, int list, int player)
{
    bool found = false;
    for (lua_Integer i = 1; !found && lua_geti(lua, list, i) != LUA_TNIL; i++) {
        budget_spend(lua, 1);
        if (!to_player(lua, -1))
            luaL_argerror(lua, list, "a list of players' ids expected");
        found = to_player(lua, -1) == player;
        lua_pop(lua, 1);
    }
    lua_settop(lua, list);
    return found;
}

static int room_collect(lua_State *lua)
{
    struct call *call = call_in_game(lua, "collect");
    int64_t due_ms = due_argument(lua, call, 1);
    lua_settop(lua, 2);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "a list of players' ids");
    if (!call->script->game.released)
        return luaL_error(lua, "room.collect needs the game to have a function 'collected'");

    int count = 0, players[SCRIPT_PLAYERS_MAX];
    for (int i = 0; i < min_of(table_player_count(call->table), SCRIPT_PLAYERS_MAX); i++) {
        int player = table_player_at(call->table, i)->id;
        if (lua_isnil(lua, 2) || is_listed(lua, 2, player))
            players[count++] = player;
    }
    luaL_argcheck(lua, count, 2, "none of these players is seated");
    if (call->effects.collected_count || barrier_is_open(call->table))
        return luaL_error(lua, "room.collect was called while a turn is still being collected");
    memcpy(call->effects.collected_from, players, count * sizeof *players);
    call->effects.collected_count = count;
    call->effects.collected_by_ms = due_ms;
    return 0;
}

static void push_players(lua_State *lua, const struct table *table)
{
    static const char *const levels[] = {NULL, "easy", "medium", "hard"};
    lua_createtable(lua, table_player_count(table), 0);
    for (int i = 0; i < table_player_count(table); i++) {
        const struct player *player = table_player_at(table, i);
        lua_createtable(lua, 0, 4);
        lua_pushinteger(lua, player->id);
        lua_setfield(lua, -2, "id");
        lua_pushstring(lua, player->name);
        lua_setfield(lua, -2, "name");
        lua_pushboolean(lua, player->connected);
        lua_setfield(lua, -2, "connected");
        lua_pushstring(lua, player->user); /* nil for a guest */
        lua_setfield(lua, -2, "user");
        /* When `bot` plays for all, the first still passes for a person: real rooms have one. */
        bool stands_in = script_of(lua)->limits.bot_plays_all;
        lua_pushboolean(lua, player->bot || (stands_in && i > 0));
        lua_setfield(lua, -2, "bot");
        if (player->bot || stands_in) {
            lua_pushstring(lua, levels[stands_in ? BOT_MEDIUM : player->bot]);
            lua_setfield(lua, -2, "level");
        }
        lua_rawseti(lua, -2, i + 1);
    }
}

/* The call holds what is parsed, since copying it may raise an error. */
static void push_parsed(lua_State *lua, const char *text, bool as_setup)
{
    struct call *call = script_of(lua)->call;
    json_decref(call->parsed);
    call->parsed = json_loads(text, 0, NULL);
    copy_json(lua, call->parsed, as_setup);
}

void room_api_push_setup(lua_State *lua)
{
    push_parsed(lua, table_setup(script_of(lua)->call->table), true);
}

/* Makes the members that cost something only for a call that reads them. */
static int on_index(lua_State *lua)
{
    const struct call *call = script_of(lua)->call;
    const char *key = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    if (strcmp(key, "players") == 0)
        push_players(lua, call->table);
    else if (strcmp(key, "options") == 0 && call->play)
        copy_json(lua, call->play->options, false);
    else if (strcmp(key, "options") == 0)
        push_parsed(lua, table_options(call->table), false);
    else if (strcmp(key, "setup") == 0)
        room_api_push_setup(lua);
    else
        return 0;
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, 1);
    return 1;
}

void room_api_push(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"random", draw_random},   {"timer", room_timer},
                                         {"emit", room_emit},       {"finish", room_finish},
                                         {"collect", room_collect}, {0}};
    lua_createtable(lua, 0, 8);
    luaL_setfuncs(lua, functions, 0);
    lua_pushinteger(lua, table_now_ms(script_of(lua)->call->table));
    lua_setfield(lua, -2, "now");
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &metatable_note);
    lua_setmetatable(lua, -2);
}

static int print(lua_State *lua)
{
    struct script *script = script_of(lua);
    if ((script->call && script->call->prints++ >= PRINTS_MAX) ||
        !reports_allow(&script->prints, budget_now_us(&script->budget)))
        return 0;

    char place[PLACE_SIZE] = "game.lua:1";
    attempt_find_place(lua, place);
    int count = lua_gettop(lua);
    lua_pushfstring(lua, "%s: print:", place);
    for (int i = 1; i <= count && lua_rawlen(lua, -1) < PRINT_BYTES_MAX; i++) {
        lua_pushliteral(lua, " ");
        luaL_tolstring(lua, i, NULL);
        lua_concat(lua, 3);
    }
    const char *text = lua_tostring(lua, -1);
    text = lua_pushlstring(lua, text, strnlen(text, PRINT_BYTES_MAX));
    const struct script_io *io = &script->budget.io;
    io->report(io->context, script->name, call_room(script->call), text);
    return 0;
}

void room_api_open(lua_State *lua)
{
    static const luaL_Reg chance[] = {{"random", draw_random}, {"randomseed", ignore_seed}, {0}};
    lua_register(lua, "print", print);
    lua_getglobal(lua, "math");
    luaL_setfuncs(lua, chance, 0);
    lua_pop(lua, 1);

    lua_newtable(lua);
    lua_pushcfunction(lua, on_index);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &metatable_note);
}
