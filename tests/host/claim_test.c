#include "tests/host/rig.h"
#include "tests/support/party.h"
#include "tests/support/rack.h"

static const char CREATE[] = "{\"t\":\"create\",\"game\":\"ledger\",\"name\":\"An\"}";
static const char QUICK[] = "{\"t\":\"quick\",\"game\":\"ledger\",\"name\":\"An\"}";
static const char JOIN[] = "{\"t\":\"join\",\"name\":\"An\"}";

/* Lets Redis answer until the claim is over. */
static void run(struct rig *rig, struct claim *claim)
{
    static const char *const names[] = {
        [CLAIM_PAIRING] = "PAIRING",
        [CLAIM_CLAIMING] = "CLAIMING",
        [CLAIM_PROBING_OWNER] = "PROBING_OWNER",
        [CLAIM_PROBING_SELF] = "PROBING_SELF",
        [CLAIM_COUNTING] = "COUNTING",
        [CLAIM_WON] = "WON",
        [CLAIM_ENDED] = "ENDED",
    };
    for (;;) {
        timeline_note(&rig->timeline, "is %s", names[claim_state(claim)]);
        if (claim_state(claim) >= CLAIM_WON)
            break;
        rig_pass(rig, 1);
        claim_replied(claim, rig_answer(rig));
    }
    claim_free(claim);
}

static struct claim *start(struct rig *rig, const char *text, unsigned flags)
{
    struct claim *claim = claim_new(&rig->claim_setup, RIG_ROOM);
    struct link_frame frame = rig_frame(LINK_ENTER, 1, text);
    frame.flags = flags;
    claim_add(claim, rig_client(rig, 1), &frame);
    claim_start(claim);
    return claim;
}

/* Node "b" has the room, with this snapshot, and a lease for this long. */
static void store_elsewhere(struct rig *rig, const char *snapshot, int64_t lease_ms)
{
    struct log_entry entry = {rig_claim_elsewhere(rig), 1, LOG_SNAPSHOT, snapshot,
                              strlen(snapshot)};
    model_execute(rig->redis, "b",
                  &(struct store_request){STORE_APPEND, RIG_ROOM, .append.entry = entry});
    model_execute(rig->redis, "b", &(struct store_request){STORE_RENEW, .renew.ttl_ms = lease_ms});
}

static void store_lobby_elsewhere(struct rig *rig, int64_t lease_ms)
{
    struct room *room = room_new(&rig->rules, RIG_ROOM, (uint8_t[ROOM_SEED_SIZE]){0});
    json_t *create = json_loads(CREATE, 0, NULL);
    struct buf snapshot = {0};
    room_step(room,
              &(struct input){INPUT_ENTER, .client_id = 9,
                              .token_hash = (uint8_t[TOKEN_HASH_SIZE]){9}, .message = create},
              &rig->output);
    room_save(room, &snapshot);
    store_elsewhere(rig, buf_text(&snapshot), lease_ms);
    buf_free(&snapshot);
    json_decref(create);
    room_free(room);
}

static void a_fresh_code_is_won_in_one_request(void **state)
{
    struct rig *rig = *state;
    run(rig, start(rig, CREATE, LINK_FRESH));
    assert_timeline(&rig->timeline, "2000 asks Redis to claim", "2000 is CLAIMING",
                    "2001 Redis answers claim: ok", "2001 is WON");
}

static void a_living_owner_is_named(void **state)
{
    struct rig *rig = *state;
    store_lobby_elsewhere(rig, 1000);
    run(rig, start(rig, JOIN, 0));
    assert_timeline(&rig->timeline, "2000 asks Redis to claim", "2000 is CLAIMING",
                    "2001 Redis answers claim: taken", "2001 asks Redis to probe",
                    "2001 is PROBING_OWNER", "2002 Redis answers probe: ok",
                    "2002 bounces 1: moved to b", "2002 is ENDED");
}

static void a_dead_owners_room_is_adopted(void **state)
{
    struct rig *rig = *state;
    store_lobby_elsewhere(rig, 1);
    run(rig, start(rig, JOIN, 0));
    assert_timeline(&rig->timeline, "2000 asks Redis to claim", "2000 is CLAIMING",
                    "2001 Redis answers claim: taken", "2001 asks Redis to probe",
                    "2001 is PROBING_OWNER", "2002 Redis answers probe: missing",
                    "2002 asks Redis to claim", "2002 is CLAIMING", "2003 Redis answers claim: ok",
                    "2003 is WON");
    assert_int_equal(rig->stats.adoptions, 1);
}

static void a_room_is_missing_only_if_redis_has_lost_nothing(void **state)
{
    struct rig *rig = *state;
    run(rig, start(rig, JOIN, 0));
    model_flush(rig->redis);
    run(rig, start(rig, JOIN, 0));
    assert_timeline(&rig->timeline, "2000 asks Redis to claim", "2000 is CLAIMING",
                    "2001 Redis answers claim: missing", "2001 asks Redis to probe",
                    "2001 is PROBING_SELF", "2002 Redis answers probe: ok",
                    "2002 tells 1 {\"t\":\"error\",\"code\":\"room_not_found\"}", "2002 is ENDED",
                    "2002 asks Redis to claim", "2002 is CLAIMING",
                    "2003 Redis answers claim: missing", "2003 asks Redis to probe",
                    "2003 is PROBING_SELF", "2004 Redis answers probe: missing",
                    "2004 bounces 1: later", "2004 is ENDED");
}

static void a_quick_match_is_sent_to_whoever_waits(void **state)
{
    struct rig *rig = *state;
    model_execute(
        rig->redis, "b",
        &(struct store_request){STORE_PAIR, {"TAVERN"}, .pair = {"ledger {}", 1000, .places = 1}});
    run(rig, start(rig, QUICK, LINK_FRESH));
    assert_timeline(&rig->timeline, "2000 asks Redis to pair", "2000 is PAIRING",
                    "2001 Redis answers pair: taken", "2001 bounces 1: paired to TAVERN",
                    "2001 is ENDED");
}

static void a_room_from_a_later_release_is_given_back(void **state)
{
    struct rig *rig = *state;
    store_elsewhere(rig, "{\"format\":99,\"game\":\"ledger\"}", 1);
    struct claim *claim = start(rig, JOIN, 0);
    rig_pass(rig, 1);
    claim_replied(claim, rig_answer(rig));
    claim_replied(claim, rig_answer(rig));
    timeline_skip(&rig->timeline);
    run(rig, claim);
    assert_timeline(&rig->timeline, "2001 is CLAIMING", "2002 Redis answers claim: ok",
                    "2002 asks Redis to release", "2002 bounces 1: unreadable", "2002 is ENDED");
}

/* Takes a claim as far as asking for a dead node's room, whose snapshot is of edition "one". */
static struct claim *claim_edition_one(struct rig *rig, struct rack *rack)
{
    rig->rules.shelf = &rack->shelf;
    store_elsewhere(rig, "{\"format\":2,\"game\":\"party\",\"edition\":\"one\"}", 0);
    struct claim *claim = start(rig, JOIN, 0);
    claim_replied(claim, rig_answer(rig));
    claim_replied(claim, rig_answer(rig));
    timeline_skip(&rig->timeline);
    return claim;
}

static void a_room_whose_edition_is_missing_is_left_for_later(void **state)
{
    struct rig *rig = *state;
    struct rack rack = rack_empty();
    rack_deploy(&rack, party_game, "two");
    run(rig, claim_edition_one(rig, &rack));
    assert_timeline(&rig->timeline, "2000 is CLAIMING", "2001 Redis answers claim: ok",
                    "2001 asks Redis to release", "2001 bounces 1: unreadable", "2001 is ENDED");
    rig_answer(rig);
    assert_non_null(strstr(buf_text(&model_room(rig->redis, RIG_ROOM)->lease), " party 2.0 one"));

    timeline_skip(&rig->timeline);
    run(rig, start(rig, JOIN, 0));
    assert_timeline(&rig->timeline, "2001 asks Redis to claim", "2001 is CLAIMING",
                    "2002 Redis answers claim: taken", "2002 bounces 1: unreadable",
                    "2002 is ENDED");
    rack_remove(&rack);
}

static void a_damaged_room_is_set_aside_only_with_its_edition_in_hand(void **state)
{
    struct rig *rig = *state;
    struct rack rack = rack_empty();
    rack_deploy(&rack, party_game, "one");
    run(rig, claim_edition_one(rig, &rack));
    rig_answer(rig);
    assert_int_equal(rig->stats.set_aside, 0);
    run(rig, start(rig, JOIN, 0));
    assert_int_equal(rig->stats.set_aside, 1);
    rack_remove(&rack);
    assert_int_equal(rack_count(&rack), 0);
}

static void a_game_that_arrives_during_a_claim_makes_no_room_that_is_not_stored(void **state)
{
    struct rig *rig = *state;
    struct rack rack = rack_empty();
    rig->rules.shelf = &rack.shelf;
    struct claim *claim =
        start(rig, "{\"t\":\"create\",\"game\":\"party\",\"name\":\"An\"}", LINK_FRESH);
    claim_replied(claim, rig_answer(rig));
    rack_deploy(&rack, party_game, "one");
    timeline_skip(&rig->timeline);
    run(rig, claim);
    assert_timeline(&rig->timeline, "2000 is PROBING_SELF", "2001 Redis answers probe: ok",
                    "2001 bounces 1: later", "2001 is ENDED");
    rack_remove(&rack);
}

static void the_reply_to_an_abandoned_claim_is_not_taken_for_the_next(void **state)
{
    struct rig *rig = *state;
    struct claim *first = start(rig, JOIN, 0);
    claim_abandon(first);
    claim_free(first);
    run(rig, start(rig, CREATE, LINK_FRESH));
    assert_timeline(&rig->timeline, "2000 asks Redis to claim", "2000 bounces 1: later",
                    "2000 asks Redis to claim", "2000 is CLAIMING",
                    "2001 Redis answers claim: missing", "2001 is CLAIMING",
                    "2002 Redis answers claim: ok", "2002 is WON");
}

static void a_slow_room_is_replayed_by_a_worker(void **state)
{
    struct rig *rig = *state;
    rig->config.slow_room_bytes = 1;
    store_lobby_elsewhere(rig, 0);
    struct claim *claim = start(rig, JOIN, 0);
    while (rig->request_count)
        claim_replied(claim, rig_answer(rig));
    assert_int_equal(claim_state(claim), CLAIM_LOADING);
    rig->job->run(rig->job);
    claim_job_done(claim, rig->job, rig->job_ticket);
    rig->job = NULL;
    assert_int_equal(claim_state(claim), CLAIM_WON);
    claim_free(claim);
}

static void a_room_that_has_cost_two_nodes_is_set_aside(void **state)
{
    struct rig *rig = *state;
    store_lobby_elsewhere(rig, 0);
    model_execute(rig->redis, "b",
                  &(struct store_request){STORE_BLAME, RIG_ROOM, .blame.change = 2});
    struct claim *claim = start(rig, CREATE, 0);
    claim_replied(claim, rig_answer(rig));
    claim_replied(claim, rig_answer(rig));
    timeline_skip(&rig->timeline);
    run(rig, claim);
    assert_timeline(&rig->timeline, "2000 is CLAIMING", "2001 Redis answers claim: ok",
                    "2001 asks Redis to set aside", "2001 asks Redis to add aside",
                    "2001 tells 1 {\"t\":\"error\",\"code\":\"game_error\"}", "2001 is ENDED");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_fresh_code_is_won_in_one_request, rig_set_up_leased,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(a_living_owner_is_named, rig_set_up_leased, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_dead_owners_room_is_adopted, rig_set_up_leased,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(a_room_is_missing_only_if_redis_has_lost_nothing,
                                        rig_set_up_leased, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_quick_match_is_sent_to_whoever_waits, rig_set_up_leased,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(a_room_from_a_later_release_is_given_back,
                                        rig_set_up_leased, rig_tear_down),
        cmocka_unit_test_setup_teardown(the_reply_to_an_abandoned_claim_is_not_taken_for_the_next,
                                        rig_set_up_leased, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_slow_room_is_replayed_by_a_worker, rig_set_up_leased,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(a_room_that_has_cost_two_nodes_is_set_aside,
                                        rig_set_up_leased, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_room_whose_edition_is_missing_is_left_for_later,
                                        rig_set_up_leased, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_damaged_room_is_set_aside_only_with_its_edition_in_hand,
                                        rig_set_up_leased, rig_tear_down),
        cmocka_unit_test_setup_teardown(
            a_game_that_arrives_during_a_claim_makes_no_room_that_is_not_stored, rig_set_up_leased,
            rig_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
