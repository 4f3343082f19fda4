/* The server decides: what a report can and cannot get. Each test is of the first serve, to B. */
#include "tests/unit/pong/court.h"

#define HIT_AT(y) "{'index':1,'end':'B','paddle_y':" #y ",'status':'BOUNCE'}"
#define MISS_AT(y) "{'index':1,'end':'B','paddle_y':" #y ",'status':'EXIT'}"

/* B's paddle is known to be at `paddle_y` as the ball arrives. */
static void arrive(struct stage *stage, int paddle_y)
{
    serve(stage);
    wait_for_due(stage, 0);
    relay(stage, B, paddle_y);
}

static void the_paddles_edge_hits(void **state)
{
    arrive(*state, 132);
    assert_null(report(*state, B, 132));
    assert_json(seen(*state, "state.last"), HIT_AT(132));
}

static void a_pixel_further_misses(void **state)
{
    arrive(*state, 133);
    assert_null(report(*state, B, 133));
    assert_json(seen(*state, "state.last"), MISS_AT(133));
    assert_json(seen(*state, "state.score"), "{'A':1,'B':0}");
}

static void a_report_may_be_as_far_on_as_latency_explains(void **state)
{
    arrive(*state, 260);
    assert_null(report(*state, B, 100));
    assert_json(seen(*state, "state.last"), HIT_AT(100));
}

static void an_impossible_report_gives_way_to_the_last_known_position_for_good(void **state)
{
    arrive(*state, 261);
    assert_null(report(*state, B, 100));
    assert_json(seen(*state, "state.last"), MISS_AT(261));
    assert_string_equal(stage_send(*state, B, "{'t':'bounce','index':1,'paddle_y':110}"),
                        "stale_turn");
}

static void with_no_report_the_last_known_position_decides(void **state)
{
    struct stage *stage = *state;
    arrive(stage, 95);
    stage_wait(stage, LATENCY_MS - 1);
    assert_json(seen(stage, "state.last.index"), "0");
    stage_wait(stage, 1);
    assert_json(seen(stage, "state.last"), HIT_AT(95));
    assert_string_equal(stage_send(stage, B, "{'t':'bounce','index':1,'paddle_y':60}"),
                        "stale_turn");
}

static void moving_after_the_ball_has_arrived_gains_no_reach(void **state)
{
    struct stage *stage = *state;
    arrive(stage, 300);
    for (int ms = 10; ms < LATENCY_MS; ms += 10) {
        stage_wait(stage, 10);
        relay(stage, B, 90);
    }
    assert_null(report(stage, B, 130));
    assert_json(seen(stage, "state.last"), MISS_AT(140));
}

static void a_late_report_takes_no_time_from_the_other_end(void **state)
{
    struct stage *stage = *state;
    arrive(stage, 90);
    stage_wait(stage, LATENCY_MS - 1);
    assert_null(report(stage, B, 90));
    assert_json(seen(stage, "state.ball.at"), "4636");
    assert_int_equal(number(stage, "state.next.due") - stage->now_ms, 1500);
}

static void an_early_report_sends_the_ball_back_no_sooner(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    wait_for_due(stage, -EARLY_MS - 1);
    assert_string_equal(report(stage, B, 90), "too_early");
    stage_wait(stage, 1);
    assert_null(report(stage, B, 90));
    assert_json(seen(stage, "state.ball.at"), "4636");
    assert_json(seen(stage, "state.next.due"), "6136");
}

static void an_early_report_borrows_no_reach_from_the_time_to_come(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    wait_for_due(stage, -EARLY_MS);
    relay(stage, B, 261);
    assert_null(report(stage, B, 100));
    assert_json(seen(stage, "state.last"), MISS_AT(261));
}

static void a_second_report_changes_nothing(void **state)
{
    arrive(*state, 90);
    assert_null(report(*state, B, 90));
    assert_string_equal(stage_send(*state, B, "{'t':'bounce','index':1,'paddle_y':60}"),
                        "stale_turn");
    assert_string_equal(report(*state, B, 60), "not_your_turn");
    assert_json(seen(*state, "state.last"), HIT_AT(90));
}

static void nobody_reports_or_moves_for_the_other_end(void **state)
{
    struct stage *stage = *state;
    arrive(stage, 90);
    assert_string_equal(stage_send(stage, A, "{'t':'bounce','index':1,'end':'B','paddle_y':200}"),
                        "not_your_turn");
    stage_send_json(stage, A, json_of("{'t':'paddle','end':'B','paddle_y':200}"));
    assert_string_equal(stage_send_json(stage, WATCHER, json_of("{'t':'paddle','paddle_y':200}")),
                        "not_in_room");
    stage_wait(stage, LATENCY_MS);
    assert_json(seen(stage, "state.last"), HIT_AT(90));
}

static void a_serve_cannot_be_reported(void **state)
{
    wait_for_due(*state, -1);
    assert_string_equal(report(*state, A, 90), "not_your_turn");
}

static void a_paddle_off_the_field_is_a_bad_message(void **state)
{
    arrive(*state, 90);
    assert_string_equal(report(*state, B, PADDLE_TOP - 1), "bad_message");
    assert_string_equal(report(*state, B, PADDLE_BOTTOM + 1), "bad_message");
    assert_string_equal(stage_send(*state, B, "{'t':'bounce','paddle_y':90}"), "bad_message");
    relay(*state, B, 0);
    stage_wait(*state, LATENCY_MS);
    assert_json(seen(*state, "state.last"), HIT_AT(90));
}

static void positions_reach_the_others_and_are_never_stored(void **state)
{
    struct stage *stage = *state;
    stage_wait(stage, 1000);
    stage_clear(stage);
    relay(stage, B, 120);
    assert_int_equal(stage->output.entry.length, 0);
    assert_json(stage_inbox(stage, B), "[]");
    for (int client = A; client <= WATCHER; client += WATCHER - A) {
        const json_t *inbox = stage_inbox(stage, client);
        assert_int_equal(json_array_size(inbox), 1);
        assert_json(at(inbox, "0.kind"), "'paddle'");
        assert_json(at(inbox, "0.end"), "'B'");
        assert_json(at(inbox, "0.paddle_y"), "120");
        assert_json(at(inbox, "0.status"), "'INTERMEDIATE'");
    }
}

static void a_flood_of_positions_is_relayed_at_the_capped_rate(void **state)
{
    struct stage *stage = *state;
    stage_clear(stage);
    for (int ms = 0; ms < 1000; ms += 2) {
        relay(stage, B, 100 + ms / 10);
        stage_wait(stage, 2);
    }
    assert_in_range(json_array_size(stage_inbox(stage, A)), 25, 25 + RELAY_BURST);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COURT_TEST(the_paddles_edge_hits),
        COURT_TEST(a_pixel_further_misses),
        COURT_TEST(a_report_may_be_as_far_on_as_latency_explains),
        COURT_TEST(an_impossible_report_gives_way_to_the_last_known_position_for_good),
        COURT_TEST(with_no_report_the_last_known_position_decides),
        COURT_TEST(moving_after_the_ball_has_arrived_gains_no_reach),
        COURT_TEST(a_late_report_takes_no_time_from_the_other_end),
        COURT_TEST(an_early_report_sends_the_ball_back_no_sooner),
        COURT_TEST(an_early_report_borrows_no_reach_from_the_time_to_come),
        COURT_TEST(a_second_report_changes_nothing),
        COURT_TEST(nobody_reports_or_moves_for_the_other_end),
        COURT_TEST(a_serve_cannot_be_reported),
        COURT_TEST(a_paddle_off_the_field_is_a_bad_message),
        COURT_TEST(positions_reach_the_others_and_are_never_stored),
        COURT_TEST(a_flood_of_positions_is_relayed_at_the_capped_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
