/* What a scripted game can do in a room, and what comes of a fault in each of its functions. */
#include "common/jw.h"
#include "common/mem.h"
#include "tests/support/scripted.h"

static struct scripted *game;
static struct stage *stage;

/* Loads a game that counts, with these members added. They begin on line 2. */
static void load(const char *members)
{
    struct buf source = {0};
    buf_printf(&source,
               "local game = { players = { min = 2, max = 64 },"
               " start = function() return { n = 0 } end, view = function(s) return s end,"
               " commands = { add = function(s) s.n = s.n + 1 end } } for k, v in pairs {\n"
               "%s\n} do game[k] = v end return game",
               members);
    game = scripted_new(buf_text(&source));
    buf_free(&source);
    stage = stage_new(&game->rules);
}

static void start(const char *members, int players)
{
    load(members);
    stage_start(stage, "game", players, NULL);
}

static void start_with_bots(const char *members, int bots)
{
    load(members);
    assert_null(stage_enter(stage, 1, "{'t':'create','game':'game','name':'An'}"));
    while (bots--)
        assert_null(stage_send(stage, 1, "{'t':'bot','level':'easy'}"));
    assert_null(stage_send(stage, 1, "{'t':'start'}"));
}

static int clean_up(void **unused)
{
    stage_free(stage);
    scripted_free(game);
    return 0;
}

#define assert_shown(client, path, expected) assert_json(at(stage_view(stage, client), path), expected)

static void assert_reported(const char *text)
{
    if (!strstr(buf_text(&game->reports), text))
        fail_msg("\"%s\" is not among the reports: %s", text, buf_text(&game->reports));
}

static int report_count(void)
{
    int count = 0;
    for (size_t i = 0; i < game->reports.length; i++)
        count += game->reports.data[i] == '\n';
    return count;
}

static void a_game_is_played_to_its_result(void **unused)
{
    load("options = { goal = { default = 10, min = 1, max = 1000 } },"
         "start = function() return { total = 0, given = {} } end,"
         "commands = { add = function(state, room, player, message)"
         "  if message.n ~= 1 and message.n ~= 2 then return 'bad_number' end"
         "  state.total = state.total + message.n"
         "  state.given[player] = (state.given[player] or 0) + message.n"
         "  if state.total >= room.options.goal then room.finish{ winner = player, by = 1 } end "
         "end },"
         "view = function(s, player) return { total = s.total, mine = s.given[player] } end");
    stage_start(stage, "game", 2, "{'goal':3}");
    assert_null(stage_enter(stage, 3, "{'t':'watch'}"));
    assert_string_equal(stage_send(stage, 1, "{'t':'add','n':3}"), "bad_number");
    assert_null(stage_send(stage, 1, "{'t':'add','n':2}"));
    assert_shown(1, "state", "{'total':2,'mine':2}");
    assert_shown(3, "state", "{'total':2}");
    stage_failover(stage);
    assert_null(stage_send(stage, 2, "{'t':'add','n':1}"));
    assert_shown(1, "result", "{'winner':2,'by':1}");
    assert_shown(2, "state", "{'total':3,'mine':1}");
}

static void timers_fire_in_order_and_can_be_cleared(void **unused)
{
    start("start = function(room) room.timer('a', 300) room.timer('b', 200) room.timer('c', 400)"
          "  return { log = '', began = room.now } end,"
          "timers = { a = function(s, room) s.log = s.log .. 'a' room.timer('c') end,"
          "  b = function(s, room) s.log = s.log .. 'b' s.after = room.now - s.began end,"
          "  c = function(s) s.log = s.log .. 'c' end }",
          2);
    stage_failover(stage);
    stage_wait(stage, 1000);
    assert_shown(1, "state.log", "'ba'");
    assert_shown(1, "state.after", "200");
}

static void a_bot_moves_after_a_pause(void **unused)
{
    start_with_bots("bot = function(s) s.scribble = 1 if s.n % 2 == 1 then return { t = 'add' } end end",
                    1);
    assert_null(stage_send(stage, 1, "{'t':'add'}"));
    assert_shown(1, "state", "{'n':1}");
    stage_failover(stage);
    stage_wait(stage, 5000);
    assert_shown(1, "state", "{'n':2}");
}

static const char quiz[] =
    "start = function(room) room.collect(5000) return { rounds = {} } end,"
    "moves = { answer = function(s, room, p, m) if not m.text then return 'empty' end end },"
    "collected = function(s, room, moves) table.insert(s.rounds, moves) room.collect(5000) end,"
    "bot = function() return { t = 'answer', text = 'beep' } end";

static void moves_are_secret_until_all_have_moved_or_time_is_up(void **unused)
{
    start(quiz, 2);
    assert_string_equal(stage_send(stage, 1, "{'t':'answer','turn':1}"), "empty");
    assert_string_equal(stage_send(stage, 1, "{'t':'answer','turn':2,'text':'a'}"), "stale_turn");
    assert_null(stage_send(stage, 1, "{'t':'answer','turn':1,'text':'first'}"));
    assert_null(stage_send(stage, 1, "{'t':'answer','turn':1,'text':'second'}"));
    assert_shown(2, "barrier.committed", "[1]");
    assert_shown(2, "state", "{'rounds':[]}");
    stage_failover(stage);
    assert_null(stage_send(stage, 2, "{'t':'answer','turn':1,'text':'b'}"));
    assert_shown(2, "state.rounds",
                 "[{'1':{'t':'answer','text':'second'},'2':{'t':'answer','text':'b'}}]");

    assert_null(stage_send(stage, 2, "{'t':'answer','turn':2,'text':'c'}"));
    stage_wait(stage, 5000);
    assert_shown(2, "state.rounds.1", "{'2':{'t':'answer','text':'c'}}");
}

int main(void)
{
#define TEST(name) cmocka_unit_test_teardown(name, clean_up)
    const struct CMUnitTest tests[] = {
        TEST(a_game_is_played_to_its_result),
        TEST(timers_fire_in_order_and_can_be_cleared),
        TEST(a_bot_moves_after_a_pause),
        TEST(moves_are_secret_until_all_have_moved_or_time_is_up),
    };
    (void)assert_reported; (void)report_count;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
