/* The course of a match, and how it is shown. */
#include "tests/unit/pong/court.h"

static void move_0_is_a_serve_by_the_first_player_after_a_countdown(void **state)
{
    struct stage *stage = *state;
    stage_wait(stage, COUNTDOWN_MS - 1);
    assert_json(seen(stage, "state.last"), NULL);
    stage_wait(stage, 1);
    assert_json(seen(stage, "state"),
                "{'ends':{'A':1,'B':2},'score':{'A':0,'B':0},'paddles':{'A':200,'B':200},"
                "'last':{'index':0,'end':'A','paddle_y':200,'status':'INIT'},"
                "'next':{'index':1,'end':'B','due':4636},"
                "'ball':{'at':3000,'y':200,'rise':-110,'speed':330,'lands':90},'countdown':3000}");
    assert_true(json_equal(seen(stage, "state"), at(stage_view(stage, WATCHER), "state")));
}

static void a_serve_leaves_from_where_the_paddle_is(void **state)
{
    struct stage *stage = *state;
    stage_wait(stage, 1000);
    relay(stage, A, 300);
    serve(stage);
    assert_json(seen(stage, "state.ball.y"), "300");
}

static void the_angle_follows_the_hit_and_the_ball_speeds_up_until_the_next_serve(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    wait_for_due(stage, 0);
    assert_null(report(stage, B, 80));
    assert_json(seen(stage, "state.ball"), "{'at':4636,'y':90,'rise':140,'speed':360,'lands':230}");
    for (int hits = 2; hits < 25; hits++) {
        hit(stage);
        assert_int_equal(number(stage, "state.ball.speed"), hits < 19 ? 330 + 30 * hits : 900);
    }
    miss(stage);
    serve(stage);
    assert_json(seen(stage, "state.ball.speed"), "330");
}

static void the_ends_serve_in_turn_and_the_first_to_seven_wins(void **state)
{
    struct stage *stage = *state;
    for (int point = 0; point < 13; point++) {
        serve(stage);
        assert_json(seen(stage, "state.last.end"), point % 2 ? "'B'" : "'A'");
        assert_int_equal(number(stage, "state.last.index"), 2 * point);
        miss(stage);
    }
    assert_json(seen(stage, "result"), "{'winner':1,'reason':'score'}");
    assert_json(seen(stage, "state.score"), "{'A':7,'B':6}");
    assert_json(seen(stage, "state.next"), NULL);
    assert_string_equal(stage_send(stage, B, "{'t':'bounce','index':26,'paddle_y':99}"), "no_game");
}

static void the_room_wakes_once_a_crossing(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    for (int crossing = 0; crossing < 5; crossing++) {
        int v = number(stage, "v");
        assert_int_equal(room_status(stage->room).deadline_ms,
                         number(stage, "state.next.due") + LATENCY_MS);
        hit(stage);
        assert_int_equal(number(stage, "v"), v + 1);
    }
}

static void resigning_forfeits(void **state)
{
    assert_null(stage_send(*state, A, "{'t':'resign'}"));
    assert_json(seen(*state, "result"), "{'winner':2,'reason':'resigned'}");
}

static void leaving_forfeits(void **state)
{
    assert_null(stage_send(*state, B, "{'t':'leave'}"));
    assert_json(seen(*state, "result"), "{'winner':1,'reason':'left'}");
}

static void an_endless_rally_ends_for_the_leader_and_history_pages_it(void **state)
{
    struct stage *stage = *state;
    stage->skip_checks = true;
    serve(stage);
    miss(stage);
    serve(stage);
    while (!seen(stage, "result")) {
        stage_clear(stage);
        hit(stage);
    }
    assert_json(seen(stage, "result"), "{'winner':1,'reason':'too_long'}");

    stage_send_json(stage, WATCHER, json_of("{'t':'history','from':1}"));
    const json_t *page = stage_last(stage, WATCHER, "history");
    assert_json(at(page, "total"), "4000");
    assert_json(at(page, "moves.0"), "{'index':1,'end':'B','paddle_y':364,'status':'EXIT'}");
    assert_int_equal(json_array_size(at(page, "moves")), 100);
    stage_send_json(stage, A, json_of("{'t':'history','from':3999}"));
    assert_int_equal(json_array_size(at(stage_last(stage, A, "history"), "moves")), 1);
    assert_string_equal(stage_send_json(stage, A, json_of("{'t':'history','from':-1}")),
                        "bad_message");
}

static void an_operator_is_shown_the_field_the_players_and_every_move(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    hit(stage);
    miss(stage);
    stage_failover(stage);
    struct buf text = {0};
    pong_game.describe(room_game_state(stage->room), &text);
    assert_string_equal(buf_text(&text), "field 600 x 400\n"
                                         "end A: player 1, score 0\n"
                                         "end B: player 2, score 1\n"
                                         "moves 3\n"
                                         "index  end  paddle_y  status\n"
                                         "    0  A         200  INIT\n"
                                         "    1  B          90  BOUNCE\n"
                                         "    2  A         364  EXIT\n");
    buf_free(&text);
}

static void a_log_with_a_gap_a_repeat_or_a_wrong_verdict_does_not_replay(void **state)
{
    struct stage *stage = *state;
    serve(stage);
    const int64_t wrong[][4] = {
        {2, END_B, 90, STATUS_BOUNCE}, {0, END_B, 90, STATUS_BOUNCE},
        {1, END_A, 90, STATUS_BOUNCE}, {1, END_B, 300, STATUS_BOUNCE},
        {1, END_B, 90, STATUS_EXIT},   {1, END_B, 0, STATUS_EXIT},
    };
    void *match = (void *)room_game_state(stage->replica);
    for (size_t row = 0; row < sizeof wrong / sizeof *wrong; row++) {
        struct fact fact = {0};
        memcpy(fact.n, wrong[row], sizeof wrong[row]);
        assert_false(pong_facts[FACT_MOVE].apply(match, &fact));
    }
    hit(stage);
}

static void a_bot_plays_its_end_on_time_and_where_it_said_even_across_a_failover(void **state)
{
    struct stage *stage = stage_new(((struct stage *)*state)->rules);
    assert_null(
        stage_enter(stage, A, "{'t':'create','game':'pong','name':'An','options':{'bot':'hard'}}"));
    assert_null(stage_send(stage, A, "{'t':'start'}"));
    serve(stage);
    int aim = number(stage, "state.next.aim");
    stage_failover(stage);
    wait_for_due(stage, 0);
    assert_json(seen(stage, "state.last.status"), "'BOUNCE'");
    assert_int_equal(number(stage, "state.last.paddle_y"), aim);
    assert_json(seen(stage, "state.next.aim"), NULL);

    stage_wait(stage, 300000);
    assert_json(seen(stage, "result"), "{'winner':2,'reason':'score'}");
    stage_free(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COURT_TEST(move_0_is_a_serve_by_the_first_player_after_a_countdown),
        COURT_TEST(a_serve_leaves_from_where_the_paddle_is),
        COURT_TEST(the_angle_follows_the_hit_and_the_ball_speeds_up_until_the_next_serve),
        COURT_TEST(the_ends_serve_in_turn_and_the_first_to_seven_wins),
        COURT_TEST(the_room_wakes_once_a_crossing),
        COURT_TEST(resigning_forfeits),
        COURT_TEST(leaving_forfeits),
        COURT_TEST(an_endless_rally_ends_for_the_leader_and_history_pages_it),
        COURT_TEST(an_operator_is_shown_the_field_the_players_and_every_move),
        COURT_TEST(a_log_with_a_gap_a_repeat_or_a_wrong_verdict_does_not_replay),
        COURT_TEST(a_bot_plays_its_end_on_time_and_where_it_said_even_across_a_failover),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
