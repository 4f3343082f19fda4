/* Seats and their connections: `seq` and `ack`, dropping, resuming, watching and failing over. */
#include "tests/unit/wordchain/fixture.h"

static void drop(struct stage *stage, int client)
{
    stage_input(stage, INPUT_DETACH, client, NULL);
}

static void say(struct stage *stage, int client, int number)
{
    assert_null(stage_send(stage, client, "{'t':'chat','text':'%d'}", number));
}

static int64_t until_deadline(const struct stage *stage)
{
    return room_status(stage->room).deadline_ms - stage->now_ms;
}

static void a_repeated_seq_changes_nothing_and_is_answered_with_the_ack(void **state)
{
    struct stage *stage = *state;
    gather(stage, 2);
    assert_null(stage_send(stage, 2, "{'t':'ready','seq':5,'ready':true}")); /* a gap is allowed */
    assert_json(seen(stage, 2, "ack"), "5");

    stage_clear(stage);
    assert_null(stage_send(stage, 2, "{'t':'ready','seq':5,'ready':false}"));
    assert_null(stage_send(stage, 2, "{'t':'leave','seq':2}"));
    assert_json(stage_inbox(stage, 2), "[{'t':'ack','ack':5},{'t':'ack','ack':5}]");
    assert_json(stage_inbox(stage, 1), "[]");
    assert_int_equal(stage->output.entry.length, 0);
}

static void a_refusal_goes_to_its_sender_alone_and_does_not_raise_the_ack(void **state)
{
    struct stage *stage = *state;
    gather(stage, 2);
    stage_clear(stage);
    stage_send(stage, 2, "{'t':'start','seq':1}");
    assert_json(stage_inbox(stage, 2), "[{'t':'error','seq':1,'code':'not_owner'}]");
    assert_json(stage_inbox(stage, 1), "[]");
    assert_int_equal(stage->output.entry.length, 0);

    assert_null(stage_send(stage, 2, "{'t':'ready','seq':1,'ready':true}"));
    assert_json(seen(stage, 1, "players.1.ready"), "true");
}

static void a_command_that_changes_no_view_is_still_answered(void **state)
{
    struct stage *stage = *state;
    gather(stage, 2);
    stage_clear(stage);
    assert_null(stage_send(stage, 2, "{'t':'ready','ready':false}"));
    assert_json(stage_inbox(stage, 2), "[{'t':'ack','ack':1}]");
    assert_json(stage_inbox(stage, 1), "[]");
}

static void a_malformed_command_is_a_bad_message(void **state)
{
    struct stage *stage = *state;
    start(stage, 2);
    static const char *const messages[] = {
        "{'t':'resign'}",
        "{'t':'resign','seq':-1}",
        "{'t':'resign','seq':'9'}",
        "{'t':'resign','seq':9.5}",
        "{'t':'dance','seq':9}",
        "{'seq':9}",
        "{'t':'resign','seq':9007199254740992}",
    };
    for (size_t i = 0; i < COUNT_OF(messages); i++)
        assert_string_equal(stage_send_json(stage, 1, json_of("%s", messages[i])), "bad_message");
    assert_true(room_status(stage->room).playing);
}

static void an_entry_that_is_sent_again_seats_once(void **state)
{
    struct stage *stage = *state;
    gather(stage, 2);
    stage_clear(stage);
    assert_null(stage_input(stage, INPUT_ENTER, 1,
                            json_of("{'t':'create','game':'wordchain','name':'P1'}")));
    assert_null(stage_input(stage, INPUT_ENTER, 2, json_of("{'t':'join','name':'P2'}")));
    assert_json(at(stage_inbox(stage, 1), "0.you"), "1");
    assert_json(at(stage_inbox(stage, 2), "0.you"), "2");
    assert_int_equal(room_status(stage->room).v, 2);

    /* Nor does a late copy undo what has happened since. */
    assert_null(stage_send(stage, 1, "{'t':'kick','id':2}"));
    stage_clear(stage);
    assert_null(stage_input(stage, INPUT_ENTER, 2, json_of("{'t':'join','name':'P2'}")));
    assert_json(stage_inbox(stage, 2), "[{'t':'bye','reason':'kicked'}]");
}

static void a_dropped_player_keeps_the_seat_for_the_grace_period(void **state)
{
    struct stage *stage = *state;
    gather(stage, 2);
    drop(stage, 1);
    assert_json(seen(stage, 2, "players.0.connected"), "false");
    stage_wait(stage, GRACE_MS - 1);
    assert_null(stage_enter(stage, 1, "{'t':'resume'}"));
    assert_json(seen(stage, 2, "players.0.connected"), "true");

    assert_null(stage_send(stage, 2, "{'t':'ready','ready':true}"));
    drop(stage, 1);
    stage_wait(stage, GRACE_MS - 1);
    assert_json(seen(stage, 2, "owner"), "1");
    stage_wait(stage, 1);
    assert_json(seen(stage, 2, "owner"), "2");
    assert_json(seen(stage, 2, "players.0.ready"), "false");
    assert_string_equal(stage_enter(stage, 1, "{'t':'resume'}"), "bad_token");
}

static void a_ready_mark_does_not_outlast_the_grace_period(void **state)
{
    struct stage *stage = *state;
    gather(stage, 2);
    assert_null(stage_send(stage, 2, "{'t':'ready','ready':true}"));
    drop(stage, 2);
    stage_wait(stage, GRACE_MS);
    assert_int_equal(json_array_size(seen(stage, 1, "players")), 1);

    drop(stage, 1);
    stage_wait(stage, GRACE_MS);
    assert_true(room_status(stage->room).closed);
}

static void the_turn_clock_runs_for_a_dropped_player_who_returns_to_the_result(void **state)
{
    struct stage *stage = *state;
    start(stage, 2);
    drop(stage, 1);
    stage_wait(stage, LIMIT_MS);
    assert_json(seen(stage, 2, "result"), "{'winner':2,'reason':'timeout'}");

    assert_null(stage_enter(stage, 1, "{'t':'resume'}"));
    assert_json(seen(stage, 1, "phase"), "'lobby'");
    assert_json(seen(stage, 1, "ack"), "1");
    assert_int_equal(json_array_size(seen(stage, 1, "result.hints")), 3);
}

static void running_out_of_grace_forfeits_the_game(void **state)
{
    struct stage *stage = *state;
    ((struct rules *)stage->rules)->grace_ms = 1000;
    start(stage, 2);
    drop(stage, 2);
    stage_wait(stage, 1000);
    assert_json(seen(stage, 1, "result"), "{'winner':1,'reason':'left'}");
}

static void a_resume_replaces_the_earlier_connection(void **state)
{
    struct stage *stage = *state;
    start(stage, 2);
    memcpy(stage->clients[3].token_hash, stage->clients[1].token_hash, TOKEN_HASH_SIZE);
    stage_clear(stage);
    assert_null(stage_enter(stage, 3, "{'t':'resume'}"));
    assert_json(stage_inbox(stage, 1), "[{'t':'bye','reason':'replaced'}]");
    assert_json(seen(stage, 3, "you"), "1");

    int64_t v = room_status(stage->room).v;
    stage_send(stage, 1, "{'t':'resign'}");
    stage_input(stage, INPUT_ATTACH, 1, NULL);
    assert_json(at(stage_inbox(stage, 1), "2.reason"), "'replaced'");
    drop(stage, 1);
    assert_int_equal(room_status(stage->room).v, v);
    assert_null(stage_send(stage, 3, "{'t':'play','seq':2,'turn':1,'word':'ngữ âm'}"));
}

static void a_resume_brings_the_chat_said_while_seated(void **state)
{
    struct stage *stage = *state;
    gather(stage, 1);
    say(stage, 1, 1);
    assert_null(stage_enter(stage, 2, "{'t':'join','name':'B'}"));
    assert_null(stage_last(stage, 2, "event"));
    say(stage, 1, 2);
    drop(stage, 2);
    say(stage, 1, 3);

    stage_clear(stage);
    assert_null(stage_enter(stage, 2, "{'t':'resume'}"));
    assert_int_equal(json_array_size(stage_inbox(stage, 2)), 3);
    assert_json(at(stage_inbox(stage, 2), "0.t"), "'room'");
    assert_json(at(stage_inbox(stage, 2), "1.text"), "'2'");
    assert_json(at(stage_inbox(stage, 2), "2.text"), "'3'");
}

static void only_recent_chat_is_kept(void **state)
{
    struct stage *stage = *state;
    gather(stage, 1);
    for (int line = 1; line <= 40; line++)
        say(stage, 1, line);
    stage_crash(stage);
    stage_clear(stage);
    assert_null(stage_enter(stage, 1, "{'t':'resume'}"));
    assert_json(at(stage_inbox(stage, 1), "1.text"), "'11'");
    assert_json(at(stage_last(stage, 1, "event"), "text"), "'40'");
}

static void a_watcher_sees_what_is_public_and_can_only_leave(void **state)
{
    struct stage *stage = *state;
    start(stage, 2);
    say(stage, 1, 1);
    int64_t v = room_status(stage->room).v;
    assert_null(stage_enter(stage, 3, "{'t':'watch'}"));
    assert_string_equal(stage_send(stage, 3, "{'t':'resign'}"), "not_in_room");
    assert_string_equal(stage_send(stage, 3, "{'t':'chat','text':'x'}"), "not_in_room");
    assert_int_equal(room_status(stage->room).v, v);

    say(stage, 1, 2);
    assert_plays(stage, 1, "ngữ âm");
    assert_json(seen(stage, 3, "state.link"), "'âm'");
    assert_json(seen(stage, 3, "you"), NULL);
    assert_null(stage_last(stage, 3, "event"));

    stage_clear(stage);
    assert_null(stage_send_json(stage, 3, json_of("{'t':'leave'}")));
    assert_plays(stage, 2, "âm điệu");
    assert_json(stage_inbox(stage, 3), "[{'t':'bye','reason':'left'}]");
}

static void watchers_are_limited(void **state)
{
    struct stage *stage = *state;
    gather(stage, 1);
    for (int i = 0; i < WATCHERS_MAX; i++)
        assert_null(stage_enter(stage, 2 + i, "{'t':'watch'}"));
    assert_string_equal(stage_enter(stage, 20, "{'t':'watch'}"), "room_full");
    drop(stage, 2);
    assert_null(stage_enter(stage, 20, "{'t':'watch'}"));
}

static void a_failover_gives_time_back_and_applies_nothing_twice(void **state)
{
    struct stage *stage = *state;
    start(stage, 2);
    assert_plays(stage, 1, "ngữ pháp");
    say(stage, 2, 1);
    stage_wait(stage, LIMIT_MS - 3000);
    stage_clear(stage);
    stage_failover(stage);
    assert_int_equal(until_deadline(stage), LIMIT_MS);
    assert_null(stage_last(stage, 1, "event"));

    stage_clear(stage);
    assert_null(stage_send(stage, 1, "{'t':'play','seq':2,'turn':1,'word':'ngữ pháp'}"));
    assert_json(stage_inbox(stage, 1), "[{'t':'ack','ack':2}]");
    assert_plays(stage, 2, "pháp luật");
}

static void the_clock_waits_for_a_player_who_is_cut_off_but_not_for_ever(void **state)
{
    struct stage *stage = *state;
    start(stage, 2);
    stage_input(stage, INPUT_STRAND, 1, NULL);
    assert_true(room_status(stage->room).held);
    assert_json(seen(stage, 2, "held"), "true");
    assert_null(stage_enter(stage, 1, "{'t':'resume'}"));
    assert_false(room_status(stage->room).held);
    assert_json(seen(stage, 2, "held"), NULL);

    stage_input(stage, INPUT_STRAND, 1, NULL);
    stage_crash(stage);
    stage_input(stage, INPUT_ATTACH, 2, NULL);
    assert_true(room_status(stage->room).held);
    stage_input(stage, INPUT_GIVE_UP, 0, NULL);
    stage_wait(stage, LIMIT_MS);
    assert_json(seen(stage, 2, "result.reason"), "'timeout'");
}

static void a_seat_that_does_not_attach_after_a_failover_gets_its_grace(void **state)
{
    struct stage *stage = *state;
    gather(stage, 2);
    stage_crash(stage);
    stage_input(stage, INPUT_ATTACH, 2, NULL);
    stage_input(stage, INPUT_GIVE_UP, 0, NULL);
    assert_json(seen(stage, 2, "players.0.connected"), "false");
    assert_int_equal(until_deadline(stage), GRACE_MS);
}

static void a_room_older_than_what_was_seen_is_never_shown(void **state)
{
    struct stage *stage = *state;
    start(stage, 2);
    stage_clear(stage);
    assert_null(stage_enter(stage, 1, "{'t':'resume','v':99}"));
    assert_json(stage_inbox(stage, 1), "[{'t':'bye','reason':'closed'}]");
    assert_false(room_status(stage->room).closed); /* a client's word ends nobody else's game */

    stage->clients[2].seen_v = 99;
    stage_input(stage, INPUT_ATTACH, 2, NULL);
    assert_json(stage_inbox(stage, 2), "[{'t':'bye','reason':'closed'}]");
    assert_true(room_status(stage->room).closed);
}

static void a_closed_room_repeats_why_it_closed(void **state)
{
    struct stage *stage = *state;
    gather(stage, 2);
    assert_null(stage_send(stage, 2, "{'t':'leave'}"));
    stage_wait(stage, IDLE_MS);
    stage_crash(stage);
    stage_clear(stage);
    stage_input(stage, INPUT_ATTACH, 1, NULL);
    stage_input(stage, INPUT_ATTACH, 2, NULL);
    assert_json(stage_inbox(stage, 1), "[{'t':'bye','reason':'idle'}]");
    assert_json(stage_inbox(stage, 2), "[{'t':'bye','reason':'left'}]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_repeated_seq_changes_nothing_and_is_answered_with_the_ack),
        stage_test(a_refusal_goes_to_its_sender_alone_and_does_not_raise_the_ack),
        stage_test(a_command_that_changes_no_view_is_still_answered),
        stage_test(a_malformed_command_is_a_bad_message),
        stage_test(an_entry_that_is_sent_again_seats_once),
        stage_test(a_dropped_player_keeps_the_seat_for_the_grace_period),
        stage_test(a_ready_mark_does_not_outlast_the_grace_period),
        stage_test(the_turn_clock_runs_for_a_dropped_player_who_returns_to_the_result),
        stage_test(running_out_of_grace_forfeits_the_game),
        stage_test(a_resume_replaces_the_earlier_connection),
        stage_test(a_resume_brings_the_chat_said_while_seated),
        stage_test(only_recent_chat_is_kept),
        stage_test(a_watcher_sees_what_is_public_and_can_only_leave),
        stage_test(watchers_are_limited),
        stage_test(a_failover_gives_time_back_and_applies_nothing_twice),
        stage_test(the_clock_waits_for_a_player_who_is_cut_off_but_not_for_ever),
        stage_test(a_seat_that_does_not_attach_after_a_failover_gets_its_grace),
        stage_test(a_room_older_than_what_was_seen_is_never_shown),
        stage_test(a_closed_room_repeats_why_it_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
