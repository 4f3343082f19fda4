/* What a player is told after a failover must be what it would have been told live. */
#include "common/rng.h"
#include "tests/unit/world/inn.h"

enum { PLAYERS = 6, ROUNDS = 12, LINES_A_ROUND = 40 };

static void type_at_random(struct rng *rng, int client)
{
    static const char *const lines[] = {
        "n",
        "s",
        "s",
        "up",
        "down",
        "get all",
        "drop all",
        "give lantern to p2",
        "give lantern to p3",
        "say the bell",
        ":bows",
        "tell p2 psst",
        "look",
        "dig se Shed",
        "se",
        "remove se",
        "goto taproom",
    };
    send_line(client, lines[rng_below(rng, COUNT_OF(lines))]);
}

/* Takes the events in the client's inbox, without the members that say when they were sent. */
static json_t *take_events(int client)
{
    size_t i;
    json_t *events = json_array(), *message;
    json_array_foreach (stage_inbox(stage, client), i, message)
        if (json_object_get(message, "lines"))
            json_array_append_new(events,
                                  json_pack("[O?, O]", at(message, "id"), at(message, "lines")));
    json_array_clear(stage_inbox(stage, client));
    return events;
}

static void catching_up_repeats_exactly_what_each_was_told(void **state)
{
    struct rng rng = {7};
    TAVERN_WITH("p1", "p2", "p3", "p4", "p5", "p6");
    operate(json_of("{'t':'builder','name':'p1'}"));
    stage->skip_checks = true;
    for (int round = 0; round < ROUNDS; round++) {
        int64_t seen_v[PLAYERS + 1];
        json_t *live[PLAYERS + 1];
        for (int client = 1; client <= PLAYERS; client++)
            seen_v[client] = stage->clients[client].seen_v;
        stage_clear(stage);
        for (int i = 0; i < LINES_A_ROUND; i++) {
            type_at_random(&rng, 1 + rng_below(&rng, PLAYERS));
            stage_wait(stage, 3000);
            if (round == ROUNDS / 2 && i == LINES_A_ROUND / 2) {
                operate(json_of("{'t':'export'}"));
                assert_null(operate(json_pack("{s:s, s:O}", "t", "import", "world",
                                              at(operators_answer(), "world"))));
            }
        }

        /* As if none of the round had reached a gateway before the node died. */
        for (int client = 1; client <= PLAYERS; client++) {
            live[client] = take_events(client);
            stage->clients[client].seen_v = seen_v[client];
        }
        stage_failover(stage);
        for (int client = 1; client <= PLAYERS; client++) {
            json_t *again = take_events(client);
            assert_true(json_array_size(again) > 0);
            if (!json_equal(live[client], again))
                fail_msg("p%d was told something else in round %d", client, round);
            json_decref(live[client]);
            json_decref(again);
        }
    }
}

static void what_happens_before_a_player_is_back_waits_for_it(void **state)
{
    TAVERN_WITH("An", "Bình");
    stage_crash(stage);
    stage_input(stage, INPUT_ATTACH, 1, NULL);
    type(1, "get lantern");
    assert_string_equal(heard(2), "");
    stage_input(stage, INPUT_ATTACH, 2, NULL);
    assert_string_equal(heard(2), "An takes a brass lantern.");
}

static void a_resume_retells_the_seats_own_story_and_no_more(void **state)
{
    TAVERN_WITH("An", "Chi");
    type(1, "say before you came");
    arrive(3, "Bình");
    type(1, "tell chi a secret");
    type(1, "say after you came");
    stage_clear(stage);
    assert_null(stage_enter(stage, 3, "{'t':'resume','code':'TAVERN'}"));
    const char *story = heard(3);
    assert_has(story, "after you came");
    assert_lacks(story, "before you came");
    assert_lacks(story, "a secret");
}

static void a_player_who_missed_too_much_is_told_so(void **state)
{
    TAVERN_WITH("An", "Bình");
    stage->skip_checks = true;
    stage_input(stage, INPUT_STRAND, 2, NULL);
    while (!world()->journal.forgotten_v ||
           world()->journal.forgotten_v <= stage->clients[2].seen_v)
        type(1, "say %0*d", SPEECH_MAX, 0);
    type(1, "say the last word");
    assert_true(world()->journal.bytes <= JOURNAL_BYTES_MAX);
    stage_input(stage, INPUT_ATTACH, 2, NULL);
    const char *story = heard(2);
    assert_has(story, "may be missing");
    assert_has(story, "the last word");
}

static void an_empty_world_keeps_no_conversation(void **state)
{
    TAVERN_WITH("An");
    type(1, "say between these walls");
    type(1, "quit");
    struct buf snapshot = {0};
    room_save(stage->room, &snapshot);
    assert_lacks(buf_text(&snapshot), "between these walls");
    buf_free(&snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        INN_TEST(catching_up_repeats_exactly_what_each_was_told),
        INN_TEST(what_happens_before_a_player_is_back_waits_for_it),
        INN_TEST(a_resume_retells_the_seats_own_story_and_no_more),
        INN_TEST(a_player_who_missed_too_much_is_told_so),
        INN_TEST(an_empty_world_keeps_no_conversation),
    };
    return cmocka_run_group_tests(tests, inn_open, inn_close);
}
