/* Runaways are stopped. How quickly is for tests/bench/script.c to say. */
#include "common/mem.h"
#include "tests/support/scripted.h"
#include "tests/unit/script/runaways.h"

/* A clock that runs out after 1000 readings, which is enough for each hog to fill its memory. */
enum { TICK_US = 20 };

static struct scripted *load(const char *format, const char *code, int64_t tick_us)
{
    struct buf source = {0};
    const char *gap = strchr(format, '@');
    buf_printf(&source, "%.*s%s%s", (int)(gap - format), format, code, gap + 1);
    struct script_file file = {"game.lua", source.data, source.length};
    struct scripted *game = scripted_load(&file, 1, scripted_limits(), tick_us);
    buf_free(&source);
    return game;
}

static void assert_stopped(struct scripted *game, const struct runaway *runaway)
{
    struct buf expected = {0};
    /* One allocation that is far too large is blamed on the function, which begins on line 1. */
    int line = strcmp(runaway->name, "string.pack") == 0 ? 1 : 2;
    buf_printf(&expected, "game.lua:%d: ran out of %s", line, runaway->lacks);
    if (!strstr(buf_text(&game->reports), buf_text(&expected)))
        fail_msg("%s: %s", runaway->name, buf_text(&game->reports));
    buf_free(&expected);
}

/* Each reading of the clock follows about a millisecond of the heaviest work. */
static int64_t tick_for(const struct runaway *runaway)
{
    return strncmp(runaway->name, "long", 4) == 0 ? 500 : TICK_US;
}

static void a_command_is_stopped_and_the_room_plays_on(void **unused)
{
    for (size_t i = 0; i < COUNT_OF(runaways); i++) {
        struct scripted *game =
            load("return { players = { min = 1, max = 1 }, start = function() return {} end,"
                 "view = function(s) return s end, commands = { add = function(s)"
                 "  s.n = #('x'):rep(900000) end, run = function(s) s.ran = true;\n@\nend } }",
                 runaways[i].code, tick_for(&runaways[i]));
        struct stage *stage = scripted_start(game, 1);
        assert_string_equal(stage_send(stage, 1, "{'t':'run'}"), "game_error");
        assert_stopped(game, &runaways[i]);
        assert_null(stage_send(stage, 1, "{'t':'add'}"));
        assert_json(at(stage_view(stage, 1), "state"), "{'n':900000}");
        stage_free(stage);
        scripted_free(game);
    }
}

static void loading_is_stopped(void **unused)
{
    for (size_t i = 0; i < COUNT_OF(runaways); i++) {
        struct scripted *game = load("\n@\n", runaways[i].code, 2 * tick_for(&runaways[i]));
        assert_null(game->script);
        assert_stopped(game, &runaways[i]);
        scripted_free(game);
    }
}

static void garbage_does_not_count_against_memory(void **unused)
{
    struct scripted *game = load(
        "return { players = { min = 1, max = 1 }, view = function() end, start = function()"
        "@ return {} end }",
        "local kept, s = {}, ('x'):rep(100000) for i = 1, 400 do kept[i % 70] = s .. i end", 1);
    struct stage *stage = scripted_start(game, 1);
    assert_string_equal(buf_text(&game->reports), "");
    stage_free(stage);
    scripted_free(game);
}

static void copying_a_stored_table_many_times_over_is_stopped(void **unused)
{
    static const struct {
        int64_t tick_us;
        const char *problem;
    } cases[] = {{1, "ran out of memory"}, {100, "ran out of time"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct scripted *game =
            load("return { players = { min = 1, max = 1 }, view = function() end,"
                 "start = function() return { list = { ('x'):rep(5000):byte(1, -1) } } end,"
                 "commands = { run = function(s) @ end } }",
                 "s.list[1] = 0 local all = {} for i = 1, 400 do all[i] = s.list end "
                 "pcall(parlor.copy, all)",
                 cases[i].tick_us);
        struct stage *stage = scripted_start(game, 1);
        assert_string_equal(stage_send(stage, 1, "{'t':'run'}"), "game_error");
        assert_non_null(strstr(buf_text(&game->reports), cases[i].problem));
        stage_free(stage);
        scripted_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_is_stopped_and_the_room_plays_on),
        cmocka_unit_test(loading_is_stopped),
        cmocka_unit_test(garbage_does_not_count_against_memory),
        cmocka_unit_test(copying_a_stored_table_many_times_over_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
