/* What node/store/store.h promises, asked of the real Redis and of the simulation's model alike. */
#include "common/mem.h"
#include "common/rng.h"
#include "tests/store/copy.h"
#include "tests/store/subject.h"
#include "tests/support/test.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define HOUR_MS INT64_C(3600000)

static const struct code ROOM = {"K7M2QX"}, OTHER_ROOM = {"TAVERN"};
static const struct lease_terms TERMS = {"ledger", 1, .game_format = 1};

static const struct subject *subject;
static struct store_reply *last; /* the latest reply */

static enum store_result ask(const char *node, struct store_request request)
{
    static uint64_t serial;
    request.ticket = (struct store_ticket){++serial, 7, .sent_us = 8};
    free(last);
    last = subject->ask(node, &request);
    assert_int_equal(last->op, request.op);
    assert_string_equal(last->code.text, request.code.text);
    assert_memory_equal(&last->ticket, &request.ticket, offsetof(struct store_ticket, shard));
    return last->result;
}

#define assert_result(call, expected) assert_string_equal(result_name(call), expected)

static enum store_result try_claim(const char *node, const char *expected, bool may_create)
{
    return ask(node,
               (struct store_request){STORE_CLAIM, ROOM,
                                      .claim = {expected, TERMS, HOUR_MS, may_create, false}});
}

static struct room_lease read_lease(struct buf *text, int64_t *hours)
{
    int64_t life_ms = subject->inspect(ROOM, text);
    *hours = life_ms == NEVER ? -1 : (life_ms + HOUR_MS / 2) / HOUR_MS;
    return room_lease_read(buf_text(text));
}

/* Takes the room from whoever has it, and gives the new epoch. */
static int64_t claim(const char *node)
{
    struct buf lease = {0};
    subject->inspect(ROOM, &lease);
    assert_result(try_claim(node, buf_text(&lease), true), "ok");
    buf_free(&lease);
    return last->log.epoch;
}

static enum store_result append(const char *node, int64_t epoch, int64_t index, const char *text,
                                int64_t trim_before)
{
    struct log_entry entry = {epoch, index, LOG_ENTRY, text, strlen(text)};
    return ask(node, (struct store_request){STORE_APPEND, ROOM, .append = {entry, trim_before}});
}

static enum store_result on_lease(const char *node, enum store_op op, int64_t epoch, int64_t ttl_ms)
{
    return ask(node, (struct store_request){op, ROOM, .lease = {epoch, TERMS, .ttl_ms = ttl_ms}});
}

static enum store_result overwrite(const char *node, enum store_op op, int64_t epoch, int64_t index,
                                   const char *snapshot, bool may_create)
{
    struct store_overwrite request = {
        {epoch, TERMS, .ttl_ms = HOUR_MS}, index, snapshot, may_create};
    return ask(node, (struct store_request){op, ROOM, .overwrite = request});
}

/* `hours` is -1 for keys that never expire. */
static void assert_lease(const char *holder, int64_t epoch, int64_t hours)
{
    struct buf text = {0};
    int64_t actual_hours;
    struct room_lease lease = read_lease(&text, &actual_hours);
    assert_string_equal(lease.node, holder);
    assert_int_equal(lease.epoch, epoch);
    assert_int_equal(actual_hours, hours);
    buf_free(&text);
}

static void write_log(struct buf *out)
{
    for (size_t i = 0; i < last->log.count; i++) {
        const struct log_entry *entry = &last->log.entries[i];
        buf_printf(out, "%s%" PRId64 ":%s=%s", i ? " " : "", entry->index,
                   log_fields_by_kind[entry->kind], entry->text);
    }
}

/* Of the log that the last claim gave. */
static void assert_log(const char *expected)
{
    struct buf log = {0};
    write_log(&log);
    assert_string_equal(buf_text(&log), expected);
    buf_free(&log);
}

static void a_node_has_a_lease_from_its_renewal_until_it_resigns(void **unused)
{
    struct store_request renew = {STORE_RENEW, .renew.ttl_ms = HOUR_MS};
    struct store_request probe = {STORE_PROBE, .probe.node = "a"};
    assert_result(ask("b", probe), "missing");
    assert_result(ask("a", renew), "missing");
    assert_result(ask("a", renew), "ok");
    assert_result(ask("b", probe), "ok");
    assert_result(ask("a", (struct store_request){.op = STORE_RESIGN}), "ok");
    assert_result(ask("b", probe), "missing");
    assert_result(ask("a", (struct store_request){.op = STORE_RESIGN}), "ok");
}

static void a_claim_needs_the_lease_that_is_there(void **unused)
{
    assert_result(try_claim("a", "", false), "missing");
    int64_t first = claim("a");
    assert_log("0:claim=a");
    assert_result(append("a", first, 1, "x", 0), "ok");

    assert_result(try_claim("b", "", true), "taken");
    assert_int_equal(room_lease_read(last->lease).epoch, first);
    int64_t second = claim("b");
    assert_true(second > first);
    assert_log("0:claim=a 1:e=x 0:claim=b");
    assert_lease("b", second, 1);
}

static void a_claim_fences_the_former_owners_appends(void **unused)
{
    int64_t first = claim("a"), second = claim("b");
    assert_result(append("a", first, 1, "late", 0), "fenced");
    assert_result(append("b", second, 1, "x", 0), "ok");
    assert_result(append("b", second, 1, "again", 0), "fenced");
    subject->delete_room(ROOM);
    assert_result(append("b", second, 2, "y", 0), "fenced");
}

static void a_claim_fences_the_former_owners_lease(void **unused)
{
    int64_t first = claim("a"), second = claim("a");
    for (enum store_op op = STORE_TOUCH; op <= STORE_SET_ASIDE; op++) {
        assert_result(on_lease("a", op, first, HOUR_MS), "fenced");
        assert_result(on_lease("b", op, second, HOUR_MS), "fenced");
    }
    assert_lease("a", second, 1);
}

static void a_claim_fences_the_former_owners_snapshots(void **unused)
{
    int64_t first = claim("a"), second = claim("b");
    assert_result(overwrite("a", STORE_CLOSE, first, 9, "S", true), "fenced");
    assert_result(overwrite("a", STORE_RESTORE, first, 9, "S", true), "fenced");
    assert_lease("b", second, 1);
}

static void an_append_may_trim_what_is_before_it(void **unused)
{
    claim("a");
    int64_t epoch = claim("a");
    append("a", epoch, 1, "x", 0);
    append("a", epoch, 2, "y", 0);
    append("a", epoch, 3, "z", 2);
    claim("b");
    assert_log("2:e=y 3:e=z 0:claim=b");
}

static void a_log_can_be_left_out_of_a_claim_and_read_in_pages(void **unused)
{
    struct store_claim request = {"", TERMS, HOUR_MS, .may_create = true, .without_log = true};
    ask("a", (struct store_request){STORE_CLAIM, ROOM, .claim = request});
    assert_log("");
    int64_t epoch = last->log.epoch;
    append("a", epoch, 1, "x", 0);
    claim("b");
    ask("b", (struct store_request){STORE_READ, ROOM, .read = {0, 0, 2}});
    assert_log("0:claim=a 1:e=x");
    ask("b", (struct store_request){STORE_READ, ROOM, .read = {epoch, 1, 2}});
    assert_log("0:claim=b");
    subject->delete_room(ROOM);
    assert_result(ask("b", (struct store_request){STORE_READ, ROOM, .read = {0, 0, 2}}), "ok");
    assert_log("");
}

static void keys_last_as_asked_and_a_claim_never_shortens_that(void **unused)
{
    int64_t epoch = claim("a");
    assert_result(on_lease("a", STORE_TOUCH, epoch, 5 * HOUR_MS), "ok");
    epoch = claim("b");
    assert_lease("b", epoch, 5);
    assert_result(on_lease("b", STORE_RELEASE, epoch, TTL_UNCHANGED), "ok");
    assert_lease("-", epoch, 5);

    assert_result(on_lease("a", STORE_TOUCH, claim("a"), TTL_FOR_EVER), "ok");
    epoch = claim("b");
    assert_result(on_lease("b", STORE_SET_ASIDE, epoch, TTL_UNCHANGED), "ok");
    assert_lease("aside", epoch, -1);
}

static void a_release_may_name_an_heir(void **unused)
{
    struct store_lease lease = {claim("a"), TERMS, HOUR_MS, "b"};
    assert_result(ask("a", (struct store_request){STORE_RELEASE, ROOM, .lease = lease}), "ok");
    assert_lease("b", lease.epoch, 1);
    assert_result(on_lease("a", STORE_TOUCH, lease.epoch, HOUR_MS), "fenced");
}

static void a_restore_spoils_a_claim_that_began_before_it(void **unused)
{
    int64_t epoch = claim("a");
    try_claim("b", "", false);
    char *seen = xstrdup(last->lease);
    assert_result(overwrite("a", STORE_RESTORE, epoch, 4, "S", false), "ok");
    assert_result(try_claim("b", seen, false), "taken");
    claim("b");
    assert_log("4:s=S 0:claim=b");
    free(seen);
}

static void a_lost_room_is_restored_only_if_that_is_allowed(void **unused)
{
    int64_t epoch = claim("a");
    subject->delete_room(ROOM);
    assert_result(overwrite("a", STORE_RESTORE, epoch, 1, "S", false), "fenced");
    assert_result(overwrite("a", STORE_RESTORE, epoch, 2, "S", true), "ok");
    assert_lease("a", epoch, 1);
}

static void assert_log_names(const char *node, int64_t epoch)
{
    subject->delete_lease(ROOM);
    assert_result(try_claim("b", "", true), "taken");
    assert_string_equal(room_lease_read(last->lease).node, node);
    assert_int_equal(room_lease_read(last->lease).epoch, epoch);
}

static void a_log_that_has_lost_its_lease_names_its_owner(void **unused)
{
    claim("b");
    int64_t epoch = claim("a");
    append("a", epoch, 1, "x", 0);
    assert_log_names("a", epoch);
    append("a", epoch, 2, "y", 1);
    assert_log_names("a", epoch);
    overwrite("a", STORE_RESTORE, epoch, 3, "S", false);
    assert_log_names("a", epoch);

    char *seen = xstrdup(last->lease);
    assert_result(try_claim("b", seen, false), "ok");
    assert_log("3:s=S 0:claim=b");
    free(seen);
}

static void a_tombstone_is_final(void **unused)
{
    int64_t epoch = claim("a");
    assert_result(overwrite("a", STORE_CLOSE, epoch, 1, "S", false), "ok");
    assert_result(overwrite("a", STORE_CLOSE, epoch, 2, "S", false), "ok");
    assert_result(overwrite("a", STORE_RESTORE, epoch, 3, "S", true), "fenced");
    assert_result(try_claim("b", "", true), "taken");
    assert_string_equal(room_lease_read(last->lease).snapshot, "S");
    assert_lease("closed", epoch, 1);
}

static void closing_with_no_snapshot_frees_the_code(void **unused)
{
    assert_result(overwrite("a", STORE_CLOSE, claim("a"), 1, "", false), "ok");
    assert_lease("", 0, 0);
}

static void a_claim_gives_the_count_of_faults(void **unused)
{
    const int changes[] = {-1, 1, 1, -1}, counts[] = {0, 1, 2, 1};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        assert_result(
            ask("a", (struct store_request){STORE_BLAME, ROOM, .blame = {changes[i], .id = i}}),
            "ok");
        claim("b");
        assert_int_equal(last->log.faults, counts[i]);
    }
}

static void a_blame_that_is_repeated_counts_once(void **unused)
{
    const uint32_t ids[] = {7, 7, UINT32_MAX, 7, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        assert_result(
            ask("a", (struct store_request){STORE_BLAME, ROOM, .blame = {1, .id = ids[i]}}), "ok");
    claim("b");
    assert_int_equal(last->log.faults, 2);
}

static void no_claim_wins_while_a_last_fault_may_be_taken_back(void **unused)
{
    struct store_request hung = {STORE_BLAME, ROOM, .blame = {1, HOUR_MS, .id = 0}};
    ask("a", hung);
    claim("b");
    subject->delete_room(ROOM);
    hung.blame.id++;
    ask("b", hung);
    assert_result(try_claim("a", "", true), "undecided");
    ask("b", (struct store_request){STORE_BLAME, ROOM, .blame = {0, .id = 2}});
    claim("a");
    assert_int_equal(last->log.faults, FAULTS_MAX);
}

static void persistent_rooms_are_listed_up_to_a_limit(void **unused)
{
    struct store_request add = {STORE_ADD_PERSISTENT, ROOM, .persistent.limit = 1};
    struct store_request add_other = {STORE_ADD_PERSISTENT, OTHER_ROOM, .persistent.limit = 1};
    assert_result(ask("a", add), "ok");
    assert_result(ask("b", add), "ok");
    assert_result(ask("b", add_other), "full");
    ask("a", (struct store_request){STORE_REMOVE_PERSISTENT, .code = ROOM});
    assert_result(ask("b", add_other), "ok");
}

static void a_sweep_gives_the_unattended_rooms(void **unused)
{
    ask("a", (struct store_request){STORE_ADD_UNATTENDED, ROOM, .unattended.ttl_ms = HOUR_MS});
    ask("a", (struct store_request){STORE_ADD_UNATTENDED, OTHER_ROOM, .unattended.ttl_ms = 1});
    ask("a", (struct store_request){STORE_REMOVE_UNATTENDED, .code = OTHER_ROOM});
    assert_result(ask("b", (struct store_request){.op = STORE_SWEEP}), "ok");
    assert_int_equal(last->swept.count, 1);
    assert_string_equal(last->swept.codes[0].text, ROOM.text);
}

static enum store_result pair(struct code code, const char *pool, bool take)
{
    return ask("a", (struct store_request){STORE_PAIR, code, .pair = {pool, HOUR_MS, take, 1}});
}

static void a_pool_holds_one_code_until_it_is_taken(void **unused)
{
    assert_result(pair(ROOM, "ledger {}", true), "ok");
    assert_result(pair(ROOM, "ledger {}", true), "ok");
    assert_result(pair(OTHER_ROOM, "ledger {\"lang\":\"vi\"}", true), "ok");
    assert_result(pair(OTHER_ROOM, "ledger {}", false), "taken");
    assert_result(pair(OTHER_ROOM, "ledger {}", true), "taken");
    assert_string_equal(last->partner.text, ROOM.text);
    assert_result(pair(OTHER_ROOM, "ledger {}", true), "ok");
}

static void a_pool_gives_out_as_many_places_as_were_offered(void **unused)
{
    struct store_pair offer = {"party {} 4", HOUR_MS, .places = 3};
    assert_result(ask("a", (struct store_request){STORE_PAIR, ROOM, .pair = offer}), "ok");
    assert_result(pair(OTHER_ROOM, offer.pool, false), "taken");
    for (int place = 0; place < offer.places; place++) {
        assert_result(pair(OTHER_ROOM, offer.pool, true), "taken");
        assert_string_equal(last->partner.text, ROOM.text);
    }
    assert_result(pair(OTHER_ROOM, offer.pool, true), "ok");
}

/* One request at random, by either node, under either of the last two epochs that it won. */
static void act_at_random(struct rng *rng, int64_t epochs[2][2], struct buf *story)
{
    static const int64_t lives[] = {HOUR_MS, 3 * HOUR_MS, TTL_FOR_EVER, TTL_UNCHANGED};
    uint32_t who = rng_below(rng, 2), index = 1 + rng_below(rng, 6);
    const char *node = who ? "b" : "a";
    int64_t epoch = epochs[who][rng_below(rng, 5) == 0], hours;
    enum store_op op = STORE_CLAIM + rng_below(rng, STORE_CLOSE - STORE_CLAIM + 1);
    bool heads = rng_below(rng, 2);
    struct buf lease = {0};
    if (rng_below(rng, 12) == 0)
        subject->delete_room(ROOM);

    if (op == STORE_CLAIM || !epoch) {
        subject->await_time(epochs[0][0] > epochs[1][0] ? epochs[0][0] : epochs[1][0]);
        subject->inspect(ROOM, &lease);
        try_claim(node, rng_below(rng, 5) ? buf_text(&lease) : "", heads);
    } else if (op == STORE_READ) {
        ask(node, (struct store_request){op, ROOM, .read = {epoch, index - 1, 2}});
        write_log(story);
    } else if (op == STORE_APPEND) {
        append(node, epoch, index, "x", heads ? rng_below(rng, index + 1) : 0);
    } else if (op <= STORE_SET_ASIDE) {
        on_lease(node, op, epoch, lives[rng_below(rng, COUNT_OF(lives))]);
    } else {
        overwrite(node, op, epoch, index, op == STORE_RESTORE || index % 2 ? "S" : "", heads);
    }

    lease.length = 0;
    struct room_lease now = read_lease(&lease, &hours);
    buf_printf(story, "%s asks to %s: %s; leased to \"%s\" for %" PRId64 " h; ", node,
               op_name(last->op), result_name(last->result), now.node, hours);
    if (last->op == STORE_CLAIM && last->result == STORE_OK) {
        epochs[who][1] = epochs[who][0];
        epochs[who][0] = last->log.epoch;
        write_log(story);
    }
    buf_add_byte(story, '\n');
    buf_free(&lease);
}

static void both_tell_the_same_story_of_random_requests(void **unused)
{
    const struct subject *subjects[] = {&model_subject, &redis_subject};
    for (uint64_t seed = 1; seed <= 60; seed++) {
        struct buf stories[2] = {0};
        for (int i = 0; i < 2; i++) {
            struct rng rng = {seed};
            int64_t epochs[2][2] = {0};
            subject = subjects[i];
            subject->flush();
            for (int step = 0; step < 40; step++)
                act_at_random(&rng, epochs, &stories[i]);
        }
        if (strcmp(buf_text(&stories[0]), buf_text(&stories[1])) != 0)
            printf("Seed %" PRIu64 ", model:\n%s\nRedis:\n%s", seed, stories[0].data,
                   stories[1].data);
        assert_int_equal(strcmp(stories[0].data, stories[1].data), 0);
        buf_free(&stories[0]);
        buf_free(&stories[1]);
    }
}

static int flush(void **unused)
{
    subject->flush();
    return 0;
}

int main(void)
{
    const struct CMUnitTest contract[] = {
        cmocka_unit_test_setup(a_node_has_a_lease_from_its_renewal_until_it_resigns, flush),
        cmocka_unit_test_setup(a_claim_needs_the_lease_that_is_there, flush),
        cmocka_unit_test_setup(a_claim_fences_the_former_owners_appends, flush),
        cmocka_unit_test_setup(a_claim_fences_the_former_owners_lease, flush),
        cmocka_unit_test_setup(a_claim_fences_the_former_owners_snapshots, flush),
        cmocka_unit_test_setup(an_append_may_trim_what_is_before_it, flush),
        cmocka_unit_test_setup(a_log_can_be_left_out_of_a_claim_and_read_in_pages, flush),
        cmocka_unit_test_setup(keys_last_as_asked_and_a_claim_never_shortens_that, flush),
        cmocka_unit_test_setup(a_release_may_name_an_heir, flush),
        cmocka_unit_test_setup(a_restore_spoils_a_claim_that_began_before_it, flush),
        cmocka_unit_test_setup(a_lost_room_is_restored_only_if_that_is_allowed, flush),
        cmocka_unit_test_setup(a_log_that_has_lost_its_lease_names_its_owner, flush),
        cmocka_unit_test_setup(a_tombstone_is_final, flush),
        cmocka_unit_test_setup(closing_with_no_snapshot_frees_the_code, flush),
        cmocka_unit_test_setup(a_claim_gives_the_count_of_faults, flush),
        cmocka_unit_test_setup(a_blame_that_is_repeated_counts_once, flush),
        cmocka_unit_test_setup(no_claim_wins_while_a_last_fault_may_be_taken_back, flush),
        cmocka_unit_test_setup(persistent_rooms_are_listed_up_to_a_limit, flush),
        cmocka_unit_test_setup(a_sweep_gives_the_unattended_rooms, flush),
        cmocka_unit_test_setup(a_pool_holds_one_code_until_it_is_taken, flush),
        cmocka_unit_test_setup(a_pool_gives_out_as_many_places_as_were_offered, flush),
    };
    const struct CMUnitTest agreement[] = {
        cmocka_unit_test(both_tell_the_same_story_of_random_requests),
    };
    model_subject.open();
    redis_subject.open();
    subject = &model_subject;
    int failures = cmocka_run_group_tests_name("model", contract, NULL, NULL);
    subject = &redis_subject;
    failures += cmocka_run_group_tests_name("redis", contract, NULL, NULL);
    failures += cmocka_run_group_tests(agreement, NULL, NULL);
    model_subject.close();
    redis_subject.close();
    free(last);
    return failures;
}
