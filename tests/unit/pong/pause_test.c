/* Drops, failovers and silence pause a match, and cost no point. */
#include "tests/unit/pong/court.h"

/* The first serve is on its way to B again, whole, after a countdown. */
static void assert_serve_replayed(struct stage *stage)
{
    assert_json(seen(stage, "state.paused"), NULL);
    assert_json(seen(stage, "state.score"), "{'A':0,'B':0}");
    assert_json(seen(stage, "state.ball.lands"), "90");
    assert_int_equal(number(stage, "state.countdown"), stage->now_ms + COUNTDOWN_MS);
    assert_int_equal(number(stage, "state.ball.at"), stage->now_ms + COUNTDOWN_MS);
    assert_int_equal(number(stage, "state.next.due"), stage->now_ms + COUNTDOWN_MS + 1636);
    hit(stage);
    assert_json(seen(stage, "state.last"), "{'index':1,'end':'B','paddle_y':90,'status':'BOUNCE'}");
}

static void a_drop_at_the_last_moment_pauses_until_the_player_resumes(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    wait_for_due(stage, LATENCY_MS - 1);
    stage_input(stage, INPUT_DETACH, B, NULL);
    stage_wait(stage, 60000);
    assert_json(seen(stage, "state.paused"), "'absent'");
    assert_null(stage_enter(stage, B, "{'t':'resume'}"));
    assert_serve_replayed(stage);
}

static void play_waits_for_both_and_takes_no_report_meanwhile(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    wait_for_due(stage, 0);
    stage_input(stage, INPUT_DETACH, A, NULL);
    assert_string_equal(report(stage, B, 90), "paused");
    assert_string_equal(stage_send(stage, B, "{'t':'back'}"), "not_your_turn");
    stage_input(stage, INPUT_STRAND, B, NULL);
    assert_null(stage_enter(stage, A, "{'t':'resume'}"));
    assert_json(seen(stage, "state.paused"), "'absent'");
    assert_null(stage_enter(stage, B, "{'t':'resume'}"));
    assert_serve_replayed(stage);
}

static void a_failover_replays_the_crossing_and_a_resent_report_is_harmless(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    wait_for_due(stage, 100);
    stage_failover(stage);
    assert_string_equal(report(stage, B, 300), "too_early");
    assert_serve_replayed(stage);
}

static void a_failover_between_points_keeps_the_score_and_the_server(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    miss(stage);
    stage_failover(stage);
    assert_int_equal(number(stage, "state.next.due"), stage->now_ms + COUNTDOWN_MS);
    serve(stage);
    assert_json(seen(stage, "state.last.end"), "'B'");
    assert_json(seen(stage, "state.score"), "{'A':1,'B':0}");
}

static void a_failover_during_a_drop_goes_on_waiting(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    stage_input(stage, INPUT_DETACH, B, NULL);
    stage_failover(stage);
    stage_wait(stage, 10000);
    assert_json(seen(stage, "state.paused"), "'absent'");
    assert_null(stage_enter(stage, B, "{'t':'resume'}"));
    assert_serve_replayed(stage);
}

static void a_player_who_stays_away_forfeits(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    stage_input(stage, INPUT_DETACH, B, NULL);
    stage_wait(stage, stage->rules->grace_ms);
    assert_json(seen(stage, "result"), "{'winner':1,'reason':'left'}");
    assert_json(seen(stage, "state.score"), "{'A':0,'B':0}");
}

static void a_match_started_with_a_player_away_starts_paused(void **state)
{
    struct stage *stage = *state;
    assert_null(stage_send(stage, B, "{'t':'resign'}"));
    assert_null(stage_send(stage, B, "{'t':'ready','ready':true}"));
    stage_input(stage, INPUT_DETACH, B, NULL);
    assert_null(stage_send(stage, A, "{'t':'start'}"));
    assert_json(seen(stage, "state.paused"), "'absent'");
}

/* B sends one position and then nothing, while the ball comes and its report falls overdue. */
static void fall_silent(struct stage *stage, int paddle_y)
{
    relay(stage, B, paddle_y);
    wait_for_due(stage, LATENCY_MS);
}

static void a_connection_that_dies_unnoticed_loses_no_point(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    fall_silent(stage, 300);
    assert_json(seen(stage, "state.paused"), "'quiet'");
    assert_string_equal(stage_send(stage, A, "{'t':'back'}"), "not_your_turn");
    stage_wait(stage, QUIET_WAIT_MS - 1);
    stage_input(stage, INPUT_DETACH, B, NULL);
    stage_wait(stage, 30000);
    assert_null(stage_enter(stage, B, "{'t':'resume'}"));
    assert_serve_replayed(stage);
}

static void a_quiet_player_says_when_they_are_back(void **state)
{
    serve(*state);
    fall_silent(*state, 300);
    assert_null(stage_send(*state, B, "{'t':'back'}"));
    assert_serve_replayed(*state);
}

static void silence_that_costs_nothing_pauses_nothing(void **state)
{
    serve(*state);
    fall_silent(*state, 90);
    assert_json(seen(*state, "state.last.status"), "'BOUNCE'");
}

static void a_player_who_stays_quiet_is_waited_for_once(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    fall_silent(stage, 300);
    stage_wait(stage, QUIET_WAIT_MS);
    wait_for_due(stage, LATENCY_MS);
    assert_json(seen(stage, "state.score"), "{'A':1,'B':0}");
}

static void silence_cannot_put_a_point_off_for_ever(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    for (int wait = 0; wait < QUIET_WAITS_MAX; wait++) {
        fall_silent(stage, 300);
        assert_null(stage_send(stage, B, "{'t':'back'}"));
        stage_failover(stage);
    }
    fall_silent(stage, 300);
    assert_json(seen(stage, "state.score"), "{'A':1,'B':0}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COURT_TEST(a_drop_at_the_last_moment_pauses_until_the_player_resumes),
        COURT_TEST(play_waits_for_both_and_takes_no_report_meanwhile),
        COURT_TEST(a_failover_replays_the_crossing_and_a_resent_report_is_harmless),
        COURT_TEST(a_failover_between_points_keeps_the_score_and_the_server),
        COURT_TEST(a_failover_during_a_drop_goes_on_waiting),
        COURT_TEST(a_player_who_stays_away_forfeits),
        COURT_TEST(a_match_started_with_a_player_away_starts_paused),
        COURT_TEST(a_connection_that_dies_unnoticed_loses_no_point),
        COURT_TEST(a_quiet_player_says_when_they_are_back),
        COURT_TEST(silence_that_costs_nothing_pauses_nothing),
        COURT_TEST(a_player_who_stays_quiet_is_waited_for_once),
        COURT_TEST(silence_cannot_put_a_point_off_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
