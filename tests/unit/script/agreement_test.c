/* Seeded comparisons of what a script is given with Lua's own tables and patterns. */
#include "common/mem.h"
#include "common/rng.h"
#include "node/script/budget.h"
#include "node/script/library.h"
#include "tests/support/scripted.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

enum { SEEDS = 8, MOVES = 150, PATTERNS = 20000 };

static void run(lua_State *lua, const char *code, int results)
{
    if (luaL_loadstring(lua, code) != LUA_OK || lua_pcall(lua, 0, results, 0) != LUA_OK)
        fail_msg("%s", lua_tostring(lua, -1));
}

/* The stage also fails unless replaying each entry gives the live room. */
static void play_both(struct scripted *game, const char *source, int seed)
{
    lua_State *plain = luaL_newstate();
    luaL_openlibs(plain);
    run(plain, source, 1);
    lua_setglobal(plain, "game");
    run(plain, "state = game.start() room = { emit = function(_, text) account = text end }", 0);

    struct stage *stage = scripted_start(game, 1);
    struct rng rng = {seed};
    for (int move = 0; move < MOVES; move++) {
        int drawn = (int)rng_below(&rng, INT32_MAX);
        if (!rng_below(&rng, 10))
            stage_failover(stage);
        if (!rng_below(&rng, 5))
            assert_string_equal(
                stage_send(stage, 1, "{'t':'shuffle','seed':%d,'refuse':true}", drawn / 2),
                "as_asked");
        stage_clear(stage);
        if (stage_send(stage, 1, "{'t':'shuffle','seed':%d}", drawn))
            fail_msg("seed %d, move %d: %s", seed, move, buf_text(&game->reports));

        run(plain,
            lua_pushfstring(plain,
                            "game.commands.shuffle(state, room, 1, { seed = %d }) return account",
                            drawn),
            1);
        const char *account = json_string_value(at(stage_last(stage, 1, "event"), "data"));
        if (strcmp(account, lua_tostring(plain, -1)) != 0)
            fail_msg("seed %d, move %d:\n%s\n%s", seed, move, account, lua_tostring(plain, -1));
        lua_settop(plain, 0);
    }
    stage_free(stage);
    lua_close(plain);
}

static void a_stored_state_behaves_as_plain_tables_do(void **unused)
{
    char *source = text_of_file(SOURCE_DIR "/tests/unit/script/shuffle.lua");
    struct scripted *game = scripted_new(source);
    for (int seed = 0; seed < SEEDS; seed++)
        play_both(game, source, seed);
    scripted_free(game);
    free(source);
}

/* Returns a function of a subject, a pattern, a replacement and a number. */
static const char try_patterns[] =
    "local function show(ok, ...)"
    "  if not ok then return 'error' end"
    "  local all = table.pack(...)"
    "  for i = 1, all.n do all[i] = string.format('%q', all[i]) end"
    "  return table.concat(all, ',') end "
    "local function each(...) local all = {}"
    "  for a, b in string.gmatch(...) do all[#all + 1] = show(true, a, b) end"
    "  return table.concat(all, ';') end "
    "return function(s, p, r, n) return table.concat({"
    "  show(pcall(string.find, s, p)), show(pcall(string.find, s, p, n)),"
    "  show(pcall(string.find, s, p, n, true)), show(pcall(string.match, s, p, n)),"
    "  show(pcall(each, s, p)), show(pcall(each, s, p, n)), show(pcall(string.gsub, s, p, r)),"
    "  show(pcall(string.gsub, s, p, { a = 1, b = false, ab = {} }, n)),"
    "  show(pcall(string.gsub, s, p, function(a, b) return b end)) }, ' | ') end";

/* In `pieces`, which are separated by spaces, # stands for a NUL. */
static void compose(struct buf *text, struct rng *rng, const char *pieces, uint32_t most)
{
    text->length = 0;
    for (uint32_t count = rng_below(rng, most + 1); count; count--) {
        const char *piece = pieces + rng_below(rng, strlen(pieces));
        while (piece > pieces && piece[-1] != ' ')
            piece--;
        for (; *piece && *piece != ' '; piece++)
            buf_add_byte(text, *piece == '#' ? 0 : *piece);
    }
    buf_text(text);
}

static void patterns_match_as_luas_own_do(void **unused)
{
    static const char pattern_pieces[] =
        "a a a a b b b . . . . * * * + + + - - - ? ? ? ( ( ) ) () (.) (a*) (.-) ^ $ % %a %D %s %w "
        "%p %u %x %z %. %1 %2 %0 [ ] [ab] [^a] [a-c] []] [%d-] [^%a] [a-] [%]] %b() %baa %b %f[a] "
        "%f[^#] %f # \xe9";
    struct budget budget;
    lua_State *states[] = {luaL_newstate(),
                           budget_new_state(&budget, &(struct script_io){0}, INT32_MAX)};
    luaL_openlibs(states[0]);
    luaL_requiref(states[1], LUA_GNAME, luaopen_base, true);
    library_open_string(states[1]);
    library_open_table(states[1]);
    lua_settop(states[1], 0);
    for (int i = 0; i < 2; i++)
        run(states[i], try_patterns, 1);

    struct rng rng = {1};
    struct buf texts[3] = {0};
    int matches = 0;
    for (int round = 0; round < PATTERNS; round++) {
        compose(&texts[0], &rng, "a a a a a b b b c A 1 ( ) ] - . ^ # \t \xe9", 10);
        compose(&texts[1], &rng, pattern_pieces, round % 50 ? 5 : 12);
        compose(&texts[2], &rng, "x y z x y z %0 %1 %2 %% %", 3);
        int number = (int)rng_below(&rng, 17) - 6;
        for (int i = 0; i < 2; i++) {
            lua_settop(states[i], 1);
            lua_pushvalue(states[i], 1);
            for (size_t j = 0; j < COUNT_OF(texts); j++)
                lua_pushlstring(states[i], texts[j].data, texts[j].length);
            lua_pushinteger(states[i], number);
            assert_int_equal(lua_pcall(states[i], 4, 1, 0), LUA_OK);
        }
        const char *expected = lua_tostring(states[0], -1), *actual = lua_tostring(states[1], -1);
        if (strcmp(expected, actual) != 0)
            fail_msg("'%s' '%s' '%s' %d:\n%s\n%s", texts[0].data, texts[1].data, texts[2].data,
                     number, expected, actual);
        matches += *expected >= '1' && *expected <= '9';
    }
    assert_in_range(matches, PATTERNS / 10, PATTERNS);
    for (size_t j = 0; j < COUNT_OF(texts); j++)
        buf_free(&texts[j]);
    lua_close(states[0]);
    lua_close(states[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stored_state_behaves_as_plain_tables_do),
        cmocka_unit_test(patterns_match_as_luas_own_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
