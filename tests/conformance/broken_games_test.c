/* The suite can fail: the example game, broken in one way at a time, is caught for that reason. */
#include "common/jw.h"
#include "node/room/table.h"
#include "tests/conformance/trial.h"

extern const struct game roshambo_game;
extern const struct script roshambo_script;

static void assert_caught(const struct game *game, const struct script *script, const char *reason)
{
    struct buf problem = {0};
    assert_false(trials_pass(game, script, &problem));
    if (!strstr(buf_text(&problem), reason))
        fail_msg("expected \"%s\", but: %s", reason, problem.data);
    buf_free(&problem);
}

static bool load_forgetting_a_hand(void *state, const json_t *saved, int format)
{
    json_t *copy = json_deep_copy(saved);
    json_object_set_new(copy, "second_hand", json_integer(0));
    bool loaded = roshambo_game.load(state, copy, format);
    json_decref(copy);
    return loaded;
}

static void a_snapshot_that_forgets(void **unused)
{
    struct game game = roshambo_game;
    game.load = load_forgetting_a_hand;
    assert_caught(&game, &roshambo_script, "round trip");
}

static void start_with_a_hand_up_the_sleeve(const void *state, struct table *table)
{
    roshambo_game.start(state, table);
    roshambo_game.facts[1].apply((void *)state, &(struct fact){.n = {0, 1}});
}

static void a_change_that_is_not_recorded(void **unused)
{
    struct game game = roshambo_game;
    game.start = start_with_a_hand_up_the_sleeve;
    assert_caught(&game, &roshambo_script, "replay differs");
}

static void view_of_everything(const void *state, struct buf *out)
{
    roshambo_game.view(state, out);
    roshambo_game.result(state, NOBODY, out);
}

static void a_view_that_tells(void **unused)
{
    struct game game = roshambo_game;
    game.view = view_of_everything;
    assert_caught(&game, &roshambo_script, "the secret");
}

static const char *history_of_everything(const void *state, int player, const json_t *request,
                                         struct buf *out)
{
    roshambo_game.result(state, player, out);
    return NULL;
}

static void a_history_that_tells(void **unused)
{
    struct game game = roshambo_game;
    game.history = history_of_everything;
    assert_caught(&game, &roshambo_script, "the secret");
}

static void view_as_long_as_the_room_is_old(const void *state, struct buf *out)
{
    roshambo_game.view(state, out);
    jw_array(out, "seconds");
    for (int64_t second = 0; second < 400 && second < roshambo_game.deadline(state) / 1000;
         second++)
        jw_int(out, NULL, second);
    jw_array_end(out);
}

static void a_view_that_grows(void **unused)
{
    struct game game = roshambo_game;
    game.view = view_as_long_as_the_room_is_old;
    assert_caught(&game, &roshambo_script, "a view grew");
}

static json_t *propose_nothing_legal(const struct sight *sight, struct rng *rng)
{
    return json_of("{'t':'choose','hand':'lizard'}");
}

static void a_script_that_never_plays(void **unused)
{
    struct script script = roshambo_script;
    script.propose = propose_nothing_legal;
    script.steps = 50;
    assert_caught(&roshambo_game, &script, "accepted nothing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_that_forgets), cmocka_unit_test(a_change_that_is_not_recorded),
        cmocka_unit_test(a_view_that_tells),       cmocka_unit_test(a_history_that_tells),
        cmocka_unit_test(a_view_that_grows),       cmocka_unit_test(a_script_that_never_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
