/* The lobby: seats, ready marks, the owner, chat, quick match, and the life of a room. */
#include "tests/unit/wordchain/fixture.h"

#define READY "{'t':'ready','ready':true}"
#define UNREADY "{'t':'ready','ready':false}"
#define CREATE "{'t':'create','game':'wordchain',"
#define QUICK "{'t':'quick','game':'wordchain','name':'An'"

static json_t *farewell(const struct stage *stage, int client)
{
    return at(stage_last(stage, client, "bye"), "reason");
}

static void the_creator_owns_the_room_and_the_rest_are_guests(void **state)
{
    struct stage *stage = *state;
    assert_null(stage_enter(stage, 1, CREATE "'name':'An','unknown':1}"));
    assert_null(stage_enter(stage, 2, "{'t':'join','name':'Bình'}"));
    assert_json(stage_view(stage, 2),
                "{'t':'room','code':'K7M2QX','game':'wordchain','v':2,'now':0,'ack':0,'you':2,"
                "'phase':'lobby','options':{'lang':'vi'},'seats':2,'owner':1,'players':["
                "{'id':1,'name':'An','ready':false,'connected':true,'wins':0},"
                "{'id':2,'name':'Bình','ready':false,'connected':true,'wins':0}]}");
    assert_true(json_equal(seen(stage, 1, "players"), seen(stage, 2, "players")));
}

static void a_bad_entry_makes_no_room(void **state)
{
    struct stage *stage = *state;
    static const char *const cases[][2] = {
        {"{'t':'create','game':'chess','name':'An'}", "unknown_game"},
        {"{'t':'join','name':'An'}", "room_not_found"},
        {"{'t':'watch'}", "room_not_found"},
        {"{'t':'resume'}", "room_not_found"},
        {"{'t':'knock'}", "bad_message"},
        {CREATE "'name':7}", "bad_message"},
        {CREATE "'name':' \\u200b '}", "bad_message"},
        {CREATE "'name':'An','options':[]}", "bad_message"},
        {CREATE "'name':'An','options':{'seats':1}}", "bad_message"},
        {CREATE "'name':'An','options':{'seats':'2'}}", "bad_message"},
        {CREATE "'name':'An','options':{'bot':'perfect'}}", "bad_message"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(stage_enter(stage, 1, "%s", cases[i][0]), cases[i][1]);
        assert_null(room_status(stage->room).game);
        assert_int_equal(stage->output.entry.length, 0);
    }
}

static void a_code_that_is_taken_is_not_made_again(void **state)
{
    struct stage *stage = *state;
    gather(stage, 1);
    assert_null(stage_enter(stage, 2, CREATE "'name':'Other'}"));
    assert_true(stage->clients[2].flags & DELIVERY_TAKEN);
    assert_int_equal(json_array_size(stage_inbox(stage, 2)), 0);
    assert_int_equal(json_array_size(seen(stage, 1, "players")), 1);
}

static void nobody_joins_a_full_room_or_a_running_game(void **state)
{
    struct stage *stage = *state;
    start(stage, 2);
    assert_string_equal(stage_enter(stage, 3, "{'t':'join','name':'C'}"), "game_in_progress");
    assert_null(stage_send(stage, 1, "{'t':'resign'}"));
    assert_null(stage_enter(stage, 3, "{'t':'join','name':'C'}"));
    assert_string_equal(stage_enter(stage, 4, "{'t':'join','name':'D'}"), "room_full");
}

static void a_joiner_who_was_turned_away_cannot_act(void **state)
{
    struct stage *stage = *state;
    start(stage, 2);
    int64_t v = room_status(stage->room).v;
    assert_non_null(stage_enter(stage, 3, "{'t':'join','name':'P1'}"));
    stage_send(stage, 3, "{'t':'resign','id':1,'you':1}");
    stage_send(stage, 3, "{'t':'chat','text':'boo'}");
    stage_input(stage, INPUT_DETACH, 3, NULL);
    stage_input(stage, INPUT_ATTACH, 3, NULL);
    assert_string_equal(stage_enter(stage, 3, "{'t':'resume'}"), "bad_token");
    assert_true(stage->clients[3].flags & DELIVERY_GUESS);
    assert_null(stage_view(stage, 3));
    assert_int_equal(room_status(stage->room).v, v);
}

static void only_guests_ready(void **state)
{
    struct stage *stage = *state;
    gather(stage, 2);
    assert_string_equal(stage_send(stage, 1, READY), "owner_cannot_ready");
    assert_string_equal(stage_send(stage, 2, "{'t':'ready','ready':1}"), "bad_message");
    assert_null(stage_send(stage, 2, READY));
    assert_json(seen(stage, 1, "players.1.ready"), "true");
    assert_null(stage_send(stage, 2, UNREADY));
    assert_json(seen(stage, 1, "players.1.ready"), "false");
}

static void the_owner_starts_with_enough_players_and_every_guest_ready(void **state)
{
    struct stage *stage = *state;
    assert_null(stage_enter(stage, 1, CREATE "'name':'An','options':{'seats':4}}"));
    assert_string_equal(stage_send(stage, 1, "{'t':'start'}"), "need_players");
    assert_null(stage_enter(stage, 2, "{'t':'join','name':'B'}"));
    assert_null(stage_enter(stage, 3, "{'t':'join','name':'C'}"));
    assert_null(stage_send(stage, 2, READY));
    assert_string_equal(stage_send(stage, 1, "{'t':'start'}"), "guest_not_ready");
    assert_null(stage_send(stage, 3, READY));
    assert_string_equal(stage_send(stage, 2, "{'t':'start'}"), "not_owner");
    assert_null(stage_send(stage, 1, "{'t':'start'}"));

    assert_json(seen(stage, 3, "phase"), "'playing'");
    assert_json(seen(stage, 3, "players.1.ready"), "false");
    assert_json(seen(stage, 3, "players.2.ready"), "false");
}

static void lobby_commands_are_refused_during_a_game(void **state)
{
    struct stage *stage = *state;
    start(stage, 2);
    assert_string_equal(stage_send(stage, 2, READY), "game_in_progress");
    assert_string_equal(stage_send(stage, 1, "{'t':'start'}"), "game_in_progress");
    assert_string_equal(stage_send(stage, 1, "{'t':'kick','id':2}"), "game_in_progress");
    assert_string_equal(stage_send(stage, 1, "{'t':'bot','level':'easy'}"), "game_in_progress");
}

static void a_game_ends_in_the_lobby_with_a_win_tallied(void **state)
{
    struct stage *stage = *state;
    start(stage, 2);
    assert_null(stage_send(stage, 1, "{'t':'resign'}"));
    assert_json(seen(stage, 1, "phase"), "'lobby'");
    assert_json(seen(stage, 1, "result.winner"), "2");
    assert_string_equal(stage_send(stage, 1, "{'t':'start'}"), "guest_not_ready");
    assert_null(stage_send(stage, 2, READY));
    assert_json(seen(stage, 1, "result.winner"), "2");

    assert_null(stage_send(stage, 1, "{'t':'start'}"));
    assert_json(seen(stage, 1, "result"), NULL);
    assert_null(stage_send(stage, 1, "{'t':'resign'}"));
    assert_json(seen(stage, 1, "players.0.wins"), "0");
    assert_json(seen(stage, 1, "players.1.wins"), "2");
}

static void a_ready_guest_must_unready_to_leave(void **state)
{
    struct stage *stage = *state;
    gather(stage, 2);
    assert_null(stage_send(stage, 2, READY));
    assert_string_equal(stage_send(stage, 2, "{'t':'leave'}"), "unready_first");
    assert_null(stage_send(stage, 2, UNREADY));
    assert_null(stage_send(stage, 2, "{'t':'leave'}"));
    assert_json(farewell(stage, 2), "'left'");
    assert_int_equal(json_array_size(seen(stage, 1, "players")), 1);

    assert_string_equal(stage_enter(stage, 2, "{'t':'resume'}"), "bad_token");
    assert_null(stage_enter(stage, 2, "{'t':'join','name':'P2'}"));
    assert_json(seen(stage, 2, "you"), "3"); /* an id is never used twice */
}

static void the_room_closes_when_no_person_is_left(void **state)
{
    struct stage *stage = *state;
    assert_null(stage_enter(stage, 1, CREATE "'name':'An','options':{'bot':'easy'}}"));
    assert_null(stage_enter(stage, 2, "{'t':'watch'}"));
    assert_null(stage_send(stage, 1, "{'t':'start'}"));
    assert_null(stage_send(stage, 1, "{'t':'leave'}"));
    assert_json(farewell(stage, 1), "'left'");
    assert_json(farewell(stage, 2), "'closed'");
    assert_true(room_status(stage->room).closed);
    assert_int_equal(room_status(stage->room).deadline_ms, NEVER);
    assert_string_equal(stage_enter(stage, 3, "{'t':'join','name':'C'}"), "room_not_found");
}

static void the_owner_kicks_unready_guests_and_bots(void **state)
{
    struct stage *stage = *state;
    gather(stage, 3);
    assert_null(stage_send(stage, 1, "{'t':'bot','level':'hard'}"));
    assert_null(stage_send(stage, 2, READY));
    assert_string_equal(stage_send(stage, 2, "{'t':'kick','id':3}"), "not_owner");
    assert_string_equal(stage_send(stage, 1, "{'t':'kick','id':2}"), "guest_is_ready");
    assert_string_equal(stage_send(stage, 1, "{'t':'kick','id':1}"), "bad_message");
    assert_string_equal(stage_send(stage, 1, "{'t':'kick','id':9}"), "bad_message");

    assert_null(stage_send(stage, 1, "{'t':'kick','id':3}"));
    assert_json(farewell(stage, 3), "'kicked'");
    assert_null(stage_send(stage, 1, "{'t':'kick','id':4}"));
    assert_int_equal(json_array_size(seen(stage, 2, "players")), 2);
}

static void the_longest_seated_person_inherits_the_room(void **state)
{
    struct stage *stage = *state;
    assert_null(stage_enter(stage, 1, CREATE "'name':'An','options':{'seats':4,'bot':'medium'}}"));
    assert_null(stage_enter(stage, 2, "{'t':'join','name':'B'}"));
    assert_null(stage_enter(stage, 3, "{'t':'join','name':'C'}"));
    assert_null(stage_send(stage, 2, READY));
    assert_null(stage_send(stage, 3, READY));
    assert_null(stage_send(stage, 1, "{'t':'leave'}"));

    assert_json(seen(stage, 2, "owner"), "3");
    assert_json(seen(stage, 2, "you"), "3");
    assert_json(seen(stage, 2, "players.1.ready"), "false");
    assert_json(seen(stage, 2, "players.2.ready"), "true");
    assert_null(stage_send(stage, 2, "{'t':'start'}"));
}

static void a_bot_is_always_ready(void **state)
{
    struct stage *stage = *state;
    gather(stage, 1);
    assert_string_equal(stage_send(stage, 1, "{'t':'bot','level':'odd'}"), "bad_message");
    assert_null(stage_send(stage, 1, "{'t':'bot','level':'easy'}"));
    assert_string_equal(stage_send(stage, 1, "{'t':'bot','level':'easy'}"), "room_full");
    assert_null(stage_send(stage, 1, "{'t':'start'}"));
    assert_null(stage_send(stage, 1, "{'t':'resign'}"));
    assert_json(seen(stage, 1, "players.1"),
                "{'id':2,'name':'Bot','ready':true,'connected':true,'wins':1,'bot':'easy'}");
    assert_null(stage_send(stage, 1, "{'t':'start'}"));
}

static void an_idle_lobby_closes_whatever_is_said_in_it(void **state)
{
    struct stage *stage = *state;
    gather(stage, 2);
    stage_wait(stage, IDLE_MS - 1);
    assert_null(stage_send(stage, 2, READY));
    assert_null(stage_send(stage, 1, "{'t':'chat','text':'soon'}"));
    assert_null(stage_enter(stage, 3, "{'t':'join','name':'C'}"));
    stage_wait(stage, 1);
    for (int client = 1; client <= 3; client++)
        assert_json(farewell(stage, client), "'idle'");
    assert_true(room_status(stage->room).closed);
}

static void the_idle_wait_restarts_when_a_game_ends(void **state)
{
    struct stage *stage = *state;
    gather(stage, 2);
    stage_wait(stage, IDLE_MS - 1);
    assert_null(stage_send(stage, 2, READY));
    assert_null(stage_send(stage, 1, "{'t':'start'}"));
    stage_wait(stage, LIMIT_MS + IDLE_MS - 1);
    assert_false(room_status(stage->room).closed);
    stage_wait(stage, 1);
    assert_json(farewell(stage, 1), "'idle'");
}

static void an_operator_can_close_the_room(void **state)
{
    struct stage *stage = *state;
    start(stage, 2);
    assert_null(stage_input(stage, INPUT_OPERATE, 9, json_of("{'t':'close'}")));
    assert_non_null(stage_last(stage, 9, "done"));
    assert_json(farewell(stage, 2), "'closed'");
}

static void names_are_cleaned_and_told_apart(void **state)
{
    struct stage *stage = *state;
    assert_null(stage_enter(stage, 1, CREATE "'name':' Bình\\u0007 ','options':{'seats':8}}"));
    static const char *const cases[][2] = {
        {"Bi\\u0300nh", "'Bình 2'"},
        {"bì\\u200bnh", "'bình 3'"},
        {"Bình 2", "'Bình 2 2'"},
        {"\\u202eabcdefghijklmnopqrstuvwxyz", "'abcdefghijklmnopqrst'"},
        {"abcdefghijklmnopqrstUVW", "'abcdefghijklmnopqrst 2'"},
    };
    for (int i = 0; i < (int)COUNT_OF(cases); i++) {
        assert_null(stage_enter(stage, 2 + i, "{'t':'join','name':'%s'}", cases[i][0]));
        assert_json(at(json_array_get(seen(stage, 1, "players"), 1 + i), "name"), cases[i][1]);
    }
}

static void chat_is_instant_in_lobby_and_game_and_sends_no_view(void **state)
{
    struct stage *stage = *state;
    gather(stage, 2);
    stage_clear(stage);
    assert_null(stage_send(stage, 1, "{'t':'chat','text':' <b>chào\\u001b\\n bạn '}"));
    assert_json(stage_inbox(stage, 2), "[{'t':'event','kind':'chat','id':3,'v':3,'ack':0,'by':1,"
                                       "'name':'P1','text':'<b>chào bạn'}]");
    assert_json(at(stage_inbox(stage, 1), "0.ack"), "1");
    assert_string_equal(stage_send(stage, 1, "{'t':'chat','text':' \\u2060'}"), "bad_message");

    assert_null(stage_send(stage, 2, READY));
    assert_null(stage_send(stage, 1, "{'t':'start'}"));
    assert_null(stage_send(stage, 2, "{'t':'chat','text':'%0999d'}", 0));
    assert_int_equal(json_string_length(at(stage_last(stage, 1, "event"), "text")), 300);
}

static void a_quick_match_starts_when_the_second_player_comes(void **state)
{
    struct stage *stage = *state;
    assert_null(stage_enter(stage, 1, QUICK "}"));
    assert_json(seen(stage, 1, "waiting"), "true");
    assert_true(room_status(stage->room).places);

    assert_null(stage_enter(stage, 2, QUICK ",'options':{'lang':'vi'}}"));
    assert_json(seen(stage, 1, "phase"), "'playing'");
    assert_json(seen(stage, 2, "waiting"), NULL);
    assert_false(room_status(stage->room).places);

    /* From then on it is a room like any other, and takes no more strangers. */
    assert_null(stage_send(stage, 2, "{'t':'leave'}"));
    assert_null(stage_enter(stage, 3, QUICK "}"));
    assert_true(stage->clients[3].flags & DELIVERY_TAKEN);
}

static void a_quick_match_pairs_only_equal_options_and_players_who_are_there(void **state)
{
    struct stage *stage = *state;
    assert_null(stage_enter(stage, 1, QUICK "}"));
    assert_null(stage_enter(stage, 2, QUICK ",'options':{'lang':'en'}}"));
    assert_true(stage->clients[2].flags & DELIVERY_TAKEN);

    stage_crash(stage);
    assert_null(stage_enter(stage, 2, QUICK "}"));
    assert_true(stage->clients[2].flags & DELIVERY_LATER);

    stage_input(stage, INPUT_DETACH, 1, NULL);
    assert_null(stage_enter(stage, 2, QUICK "}"));
    assert_true(stage->clients[2].flags & DELIVERY_TAKEN);
    assert_null(stage_view(stage, 2));

    assert_null(stage_enter(stage, 1, "{'t':'resume'}"));
    assert_true(room_status(stage->room).places);
}

static void a_waiting_player_can_take_a_bot_instead(void **state)
{
    struct stage *stage = *state;
    assert_null(stage_enter(stage, 1, QUICK "}"));
    assert_null(stage_send(stage, 1, "{'t':'bot','level':'easy'}"));
    assert_json(seen(stage, 1, "phase"), "'playing'");

    stage_input(stage, INPUT_WITHDRAW, 0, NULL); /* too late to be moved */
    assert_false(room_status(stage->room).closed);
}

static void a_waiting_player_can_be_sent_on_to_another(void **state)
{
    struct stage *stage = *state;
    assert_null(stage_enter(stage, 1, QUICK ",'options':{'lang':'en'}}"));
    stage_input(stage, INPUT_WITHDRAW, 0, NULL);
    assert_true(stage->clients[1].flags & DELIVERY_REQUEUE);
    assert_json(stage_last(stage, 1, "quick"), QUICK ",'options':{'lang':'en'}}");
    assert_true(room_status(stage->room).closed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(the_creator_owns_the_room_and_the_rest_are_guests),
        stage_test(a_bad_entry_makes_no_room),
        stage_test(a_code_that_is_taken_is_not_made_again),
        stage_test(nobody_joins_a_full_room_or_a_running_game),
        stage_test(a_joiner_who_was_turned_away_cannot_act),
        stage_test(only_guests_ready),
        stage_test(the_owner_starts_with_enough_players_and_every_guest_ready),
        stage_test(lobby_commands_are_refused_during_a_game),
        stage_test(a_game_ends_in_the_lobby_with_a_win_tallied),
        stage_test(a_ready_guest_must_unready_to_leave),
        stage_test(the_room_closes_when_no_person_is_left),
        stage_test(the_owner_kicks_unready_guests_and_bots),
        stage_test(the_longest_seated_person_inherits_the_room),
        stage_test(a_bot_is_always_ready),
        stage_test(an_idle_lobby_closes_whatever_is_said_in_it),
        stage_test(the_idle_wait_restarts_when_a_game_ends),
        stage_test(an_operator_can_close_the_room),
        stage_test(names_are_cleaned_and_told_apart),
        stage_test(chat_is_instant_in_lobby_and_game_and_sends_no_view),
        stage_test(a_quick_match_starts_when_the_second_player_comes),
        stage_test(a_quick_match_pairs_only_equal_options_and_players_who_are_there),
        stage_test(a_waiting_player_can_take_a_bot_instead),
        stage_test(a_waiting_player_can_be_sent_on_to_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
