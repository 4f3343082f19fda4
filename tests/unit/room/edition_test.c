/* Rooms whose game comes from the shelf, and changes under them. */
#include "common/field.h"
#include "common/jw.h"
#include "common/mem.h"
#include "common/rng.h"
#include "tests/support/party.h"
#include "tests/support/rack.h"
#include "tests/support/stage.h"

#include <stdio.h>

#define CREATE "{'t':'create','game':'party','name':'An'}"
#define QUICK "{'t':'quick','game':'party','name':'An'}"
#define JOIN "{'t':'join','name':'Bo'}"
#define START "{'t':'start'}"
#define ADD "{'t':'add'}"

enum { SEEDS = 100 };

static struct rack rack;
static struct rules rules = {
    .grace_ms = 90000, .lobby_idle_ms = 600000, .watchers_max = 9, .shelf = &rack.shelf};
static struct stage *stage;

static int set_up(void **unused)
{
    rack = rack_empty();
    rack_deploy(&rack, party_game, "one");
    stage = stage_new(&rules);
    return 0;
}

static int tear_down(void **unused)
{
    stage_free(stage);
    rack_remove(&rack);
    assert_int_equal(rack_count(&rack), 0);
    return 0;
}

static json_t *seen(const char *path)
{
    return at(stage_view(stage, 1), path);
}

static void ready_guests(int count)
{
    for (int client = 2; client <= count; client++)
        assert_null(stage_send(stage, client, "{'t':'ready','ready':true}"));
}

/* Plays a game of three to its end, and readies the guests for another. */
static void play_once(void)
{
    stage_start(stage, "party", 3, "{'goal':2,'step':2}");
    assert_null(stage_send(stage, 1, ADD));
    ready_guests(3);
}

static const char *upgrade(void)
{
    return stage_input(stage, INPUT_OPERATE, 9, json_of("{'t':'upgrade'}"));
}

static void deploy_for(int least, int most)
{
    struct game game = party_game;
    game.players_min = game.seats_default = least;
    game.players_max = most;
    rack_deploy(&rack, game, "two");
}

static void a_game_keeps_its_edition_and_the_next_takes_the_current(void **unused)
{
    stage_start(stage, "party", 3, "{'goal':1}");
    rack_deploy(&rack, party_game, "two");
    stage_failover(stage);
    assert_null(stage_send(stage, 1, ADD));
    stage_failover(stage);
    assert_json(seen("edition"), "'one'");
    assert_json(seen("state.total"), "1");

    ready_guests(3);
    assert_null(stage_send(stage, 1, START));
    assert_true(stage->output.needs_snapshot);
    assert_json(seen("edition"), "'two'");
    assert_json(seen("options.goal"), "1");
    assert_json(seen("state.total"), "0");
    stage_failover(stage);
    assert_json(seen("edition"), "'two'");
}

static void a_status_outlasts_the_step_that_changes_edition(void **unused)
{
    play_once();
    struct room_status before = room_status(stage->room);
    rack_deploy(&rack, party_game, "two");
    assert_null(stage_send(stage, 1, START));
    room_free(stage->replica);
    stage->replica = NULL;
    assert_string_equal(before.game->edition, "one");
    stage_input(stage, INPUT_TIME, 0, NULL);
    assert_int_equal(rack_count(&rack), 1);
}

static const char *want_high_goals(const void *assets, const json_t *options, struct buf *out)
{
    int64_t goal = 50, step = 1;
    if (!field_optional_int(options, "goal", 50, 100, &goal) ||
        !field_optional_int(options, "step", 1, 9, &step))
        return "bad_message";
    jw_int(out, "goal", goal);
    jw_int(out, "step", step);
    return NULL;
}

static void deploy_high_goals(void)
{
    struct game game = party_game;
    game.configure = want_high_goals;
    rack_deploy(&rack, game, "two");
}

static void an_option_that_no_longer_fits_takes_its_default(void **unused)
{
    play_once();
    deploy_high_goals();
    assert_null(stage_send(stage, 1, START));
    assert_json(seen("options"), "{'goal':50,'step':2}");
}

static void too_many_for_the_new_edition_cannot_start(void **unused)
{
    play_once();
    deploy_for(1, 2);
    assert_string_equal(stage_send(stage, 1, START), "too_many_players");
    assert_json(at(stage_last(stage, 1, "error"), "max"), "2");
    assert_json(seen("result.winner"), "1");

    assert_null(stage_send(stage, 3, "{'t':'ready','ready':false}"));
    assert_null(stage_send(stage, 3, "{'t':'leave'}"));
    assert_null(stage_send(stage, 1, START));
    assert_json(seen("seats"), "2");
}

static void a_lobby_too_small_for_the_new_edition_grows(void **unused)
{
    play_once();
    deploy_for(5, 8);
    assert_string_equal(stage_send(stage, 1, START), "need_players");
    assert_null(stage_enter(stage, 4, JOIN));
    assert_null(stage_enter(stage, 5, JOIN));
    assert_string_equal(stage_enter(stage, 6, JOIN), "room_full");
    ready_guests(5);
    assert_null(stage_send(stage, 1, START));
}

static void bots_cannot_start_an_edition_that_has_none(void **unused)
{
    play_once();
    assert_null(stage_send(stage, 1, "{'t':'bot','level':'easy'}"));
    struct game game = party_game;
    game.no_bots = true;
    rack_deploy(&rack, game, "two");
    assert_string_equal(stage_send(stage, 1, START), "no_bots");
    assert_null(stage_send(stage, 1, "{'t':'kick','id':4}"));
    assert_null(stage_send(stage, 1, START));
}

static void a_removed_game_finishes_and_does_not_start_again(void **unused)
{
    stage_start(stage, "party", 3, "{'goal':1}");
    rack_remove(&rack);
    stage_failover(stage);
    assert_string_equal(upgrade(), "unknown_game");
    assert_null(stage_send(stage, 1, ADD));
    ready_guests(3);
    assert_string_equal(stage_send(stage, 1, START), "unknown_game");

    struct stage *other = stage_new(&rules);
    assert_string_equal(stage_enter(other, 1, CREATE), "unknown_game");
    stage_free(other);
}

static void a_name_that_no_game_may_have_never_reaches_the_shelf(void **unused)
{
    static const char *const names[] = {"Party", "a b", "a@b", "",
                                        "a2345678901234567890123456789012"};
    struct game game = party_game;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        game.name = names[i];
        rack_deploy(&rack, game, "two");
        assert_string_equal(
            stage_enter(stage, 1, "{'t':'create','game':'%s','name':'An'}", game.name),
            "unknown_game");
    }
    game.name = "a-_4567890123456789012345678901";
    rack_deploy(&rack, game, "two");
    stage_start(stage, game.name, 3, NULL);
    stage_failover(stage);
}

static const char *add_five(const void *state, struct table *table)
{
    party_add(table, 5);
    return NULL;
}

static void an_upgrade_moves_a_running_game(void **unused)
{
    stage_start(stage, "party", 3, NULL);
    assert_null(stage_send(stage, 1, ADD));
    assert_null(stage_send(stage, 2, "{'t':'commit','turn':1}"));
    struct game game = party_game;
    game.upgrade = add_five;
    rack_deploy(&rack, game, "two");
    assert_null(upgrade());
    assert_true(stage->output.needs_snapshot);
    assert_non_null(stage_last(stage, 9, "done"));
    assert_json(seen("edition"), "'two'");

    assert_null(upgrade());
    assert_int_equal(stage->output.entry.length, 0);
    stage_failover(stage);
    assert_json(seen("state.total"), "6");
    assert_json(seen("barrier.committed"), "[2]");
}

static const char *refuse(const void *state, struct table *table)
{
    return "not_now";
}

static bool read_nothing(void *state, const json_t *saved, int format)
{
    return false;
}

static void assert_upgrade_refused(struct game game, const char *code)
{
    rack_deploy(&rack, game, code);
    stage_wait(stage, 10);
    assert_string_equal(upgrade(), code);
    assert_null(stage_send(stage, 1, ADD)); /* which compares the room with its replica */
    assert_json(seen("edition"), "'one'");
}

static void an_upgrade_that_is_refused_changes_nothing(void **unused)
{
    assert_null(stage_enter(stage, 1, CREATE));
    assert_string_equal(upgrade(), "no_game");
    stage_free(stage);
    stage = stage_new(&rules);
    stage_start(stage, "party", 3, NULL);

    struct game refusing = party_game, unable = party_game, smaller = party_game;
    refusing.upgrade = refuse;
    unable.load = read_nothing;
    smaller.players_max = 2;
    assert_upgrade_refused(refusing, "not_now");
    assert_upgrade_refused(unable, "unreadable_state");
    assert_upgrade_refused(smaller, "too_many_players");
}

static void a_job_keeps_its_edition_and_does_not_finish_in_another(void **unused)
{
    stage_start(stage, "party", 3, NULL);
    assert_null(stage_send(stage, 1, "{'t':'later'}"));
    stage->hold_jobs = true;
    assert_null(stage_send(stage, 1, "{'t':'later'}"));
    rack_deploy(&rack, party_game, "two");
    assert_null(upgrade());
    stage_input(stage, INPUT_TIME, 0, NULL);
    stage_run_jobs(stage);
    assert_json(at(stage_last(stage, 1, "error"), "code"), "'unavailable'");
    assert_json(seen("state.total"), "1");
}

static void a_waiting_quick_match_follows_the_current_edition(void **unused)
{
    assert_null(stage_enter(stage, 1, QUICK));
    assert_null(stage_enter(stage, 2, QUICK));
    deploy_high_goals();
    assert_null(stage_enter(stage, 3, QUICK));
    assert_json(seen("phase"), "'playing'");
    assert_json(seen("edition"), "'two'");
    assert_json(seen("options.goal"), "50");
}

static void a_waiting_quick_match_of_a_removed_game_does_not_start(void **unused)
{
    assert_null(stage_enter(stage, 1, QUICK));
    rack_remove(&rack);
    assert_string_equal(stage_enter(stage, 2, JOIN), "unknown_game");
    assert_string_equal(stage_send(stage, 1, "{'t':'bot','level':'easy'}"), "unknown_game");
}

static void deploy_at_random(struct rng *rng, int step)
{
    char edition[16];
    struct game game = party_game;
    snprintf(edition, sizeof edition, "%d", step);
    game.players_min = game.seats_default = 1 + (int)rng_below(rng, 4);
    game.players_max = game.players_min + (int)rng_below(rng, 3);
    game.no_bots = !rng_below(rng, 4);
    game.configure = rng_below(rng, 4) ? game.configure : want_high_goals;
    game.upgrade = rng_below(rng, 3) ? add_five : refuse;
    rack_deploy(&rack, game, edition);
}

static void act_at_random(struct rng *rng, int step)
{
    static const char *const entries[] = {QUICK, QUICK, JOIN, CREATE,
                                          "{'t':'create','game':'party','screen':true}"};
    static const char *const commands[] = {
        START,
        START,
        ADD,
        ADD,
        "{'t':'later'}",
        "{'t':'ready','ready':true}",
        "{'t':'bot','level':'easy'}",
        "{'t':'leave'}",
        "{'t':'team','team':'red'}",
        "{'t':'configure','seats':3}",
        "{'t':'configure','options':{'goal':1}}",
    };
    int client = 1 + (int)rng_below(rng, 5);
    uint32_t roll = rng_below(rng, 40);
    if (roll < 3)
        deploy_at_random(rng, step);
    else if (roll == 3 && !rng_below(rng, 4))
        rack_remove(&rack);
    else if (roll == 4)
        upgrade();
    else if (roll == 5 && room_status(stage->room).game)
        stage_failover(stage);
    else if (roll == 6)
        stage_wait(stage, 50000);
    else if (roll == 7)
        stage_input(stage, INPUT_DETACH, client, NULL);
    else if (stage->clients[client].inside)
        stage_send(stage, client, "%s", commands[rng_below(rng, COUNT_OF(commands))]);
    else
        stage_enter(stage, client, "%s", entries[rng_below(rng, COUNT_OF(entries))]);
}

/* The stage checks each step against its replay, and the rack checks the loans. */
static void any_mix_of_deploys_and_play_replays_the_same(void **unused)
{
    int changes = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        struct rng rng = {seed};
        stage_free(stage);
        stage = stage_new(&rules);
        for (int step = 0; step < 200 && !room_is_closed(stage->room); step++) {
            act_at_random(&rng, 1000 * seed + step);
            changes += stage->output.needs_snapshot;
        }
    }
    assert_true(changes > 2 * SEEDS);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_game_keeps_its_edition_and_the_next_takes_the_current),
        TEST(a_status_outlasts_the_step_that_changes_edition),
        TEST(an_option_that_no_longer_fits_takes_its_default),
        TEST(too_many_for_the_new_edition_cannot_start),
        TEST(a_lobby_too_small_for_the_new_edition_grows),
        TEST(bots_cannot_start_an_edition_that_has_none),
        TEST(a_removed_game_finishes_and_does_not_start_again),
        TEST(a_name_that_no_game_may_have_never_reaches_the_shelf),
        TEST(an_upgrade_moves_a_running_game),
        TEST(an_upgrade_that_is_refused_changes_nothing),
        TEST(a_job_keeps_its_edition_and_does_not_finish_in_another),
        TEST(a_waiting_quick_match_follows_the_current_edition),
        TEST(a_waiting_quick_match_of_a_removed_game_does_not_start),
        TEST(any_mix_of_deploys_and_play_replays_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
