#include "node/host/room_table.h"

#include "common/map.h"
#include "common/mem.h"

#include <bsd/sys/queue.h>
#include <bsd/sys/tree.h>
#include <stdlib.h>

struct slot {
    struct map_node by_code;
    struct code code;
    struct claim *claim;
    struct runner *runner;
    struct census_place place;
    struct runner_status filed; /* which says what lists it is in */
    RB_ENTRY(slot) by_wake;
    bool reader; /* it is counted among the load's */
    TAILQ_ENTRY(slot) of_awaiting_pong, of_wanting_share;
    LIST_ENTRY(slot) of_broken;
};

struct room_table {
    const struct runner_setup *setup;
    struct node_load *load;
    struct room_totals totals;
    struct census census;
    struct map slots;
    struct slot *last_in_round;
    RB_HEAD(wakes, slot) wakes;
    TAILQ_HEAD(, slot) awaiting_pong, wanting_share;
    LIST_HEAD(, slot) broken, restorable;
};

static const struct runner_status unfiled = {RUNNER_ENDED, .wake_ms = NEVER};

static int compare_wakes(const struct slot *a, const struct slot *b)
{
    if (a->filed.wake_ms != b->filed.wake_ms)
        return a->filed.wake_ms < b->filed.wake_ms ? -1 : 1;
    return a->by_code.key < b->by_code.key ? -1 : a->by_code.key > b->by_code.key;
}

RB_GENERATE_INTERNAL(wakes, slot, by_wake, compare_wakes, __attribute__((unused)) static) // NOLINT

static struct slot *slot_of(struct map_node *node)
{
    return node ? CONTAINER_OF(node, struct slot, by_code) : NULL;
}

/* Moves the slot between lists, and corrects the totals, to suit a new status. */
static void file(struct room_table *table, struct slot *slot, struct runner_status now)
{
    struct runner_status was = slot->filed;
    bool broke_again = now.serial != was.serial, wake_moved = now.wake_ms != was.wake_ms;
    if (wake_moved && was.wake_ms != NEVER)
        RB_REMOVE(wakes, &table->wakes, slot);
    if (was.awaits_pong)
        TAILQ_REMOVE(&table->awaiting_pong, slot, of_awaiting_pong);
    if (was.wants_share && !now.wants_share)
        TAILQ_REMOVE(&table->wanting_share, slot, of_wanting_share);
    if (was.state == RUNNER_BROKEN && (now.state != RUNNER_BROKEN || broke_again))
        LIST_REMOVE(slot, of_broken);

    slot->filed = now;
    if (wake_moved && now.wake_ms != NEVER)
        RB_INSERT(wakes, &table->wakes, slot);
    if (now.awaits_pong)
        TAILQ_INSERT_TAIL(&table->awaiting_pong, slot, of_awaiting_pong);
    if (now.wants_share && !was.wants_share)
        TAILQ_INSERT_TAIL(&table->wanting_share, slot, of_wanting_share);
    if (now.state == RUNNER_BROKEN && broke_again)
        LIST_INSERT_HEAD(&table->broken, slot, of_broken);

    table->totals.leaving += (now.state == RUNNER_LEAVING) - (was.state == RUNNER_LEAVING);
    table->totals.awaiting_pong += now.awaits_pong - was.awaits_pong;
    table->totals.wanting_share += now.wants_share - was.wants_share;
    table->totals.restoring_bytes += now.restoring_bytes - was.restoring_bytes;
}

static void remove_slot(struct room_table *table, struct slot *slot)
{
    file(table, slot, unfiled);
    census_follow(&table->census, &slot->place, NULL);
    if (table->last_in_round == slot)
        table->last_in_round = slot_of(slot->by_code.hh.prev);
    map_remove(&table->slots, &slot->by_code);
    table->load->rooms--;
    if (slot->claim)
        claim_free(slot->claim);
    else
        runner_free(slot->runner);
    free(slot);
}

struct room_table *room_table_new(const struct runner_setup *setup, struct node_load *load)
{
    struct room_table *table = xcalloc(1, sizeof *table);
    table->setup = setup;
    table->load = load;
    TAILQ_INIT(&table->awaiting_pong);
    TAILQ_INIT(&table->wanting_share);
    return table;
}

void room_table_free(struct room_table *table)
{
    MAP_FOREACH (node, &table->slots)
        remove_slot(table, slot_of(node));
    free(table);
}

struct slot *room_table_add(struct room_table *table, struct code code, struct claim *claim)
{
    struct slot *slot = xcalloc(1, sizeof *slot);
    *slot = (struct slot){.code = code, .claim = claim, .filed = unfiled};
    map_put(&table->slots, &slot->by_code, code_number(code));
    table->load->rooms++;
    return slot;
}

struct slot *room_table_find(const struct room_table *table, struct code code)
{
    return slot_of(map_get(&table->slots, code_number(code)));
}

struct code slot_code(const struct slot *slot)
{
    return slot->code;
}

struct claim *slot_claim(const struct slot *slot)
{
    return slot->claim;
}

struct runner *slot_runner(const struct slot *slot)
{
    return slot->runner;
}

static void pass_to_runner(void *runner, struct return_address from, const struct link_frame *frame)
{
    runner_receive(runner, from, frame);
}

static void start_runner(struct room_table *table, struct slot *slot)
{
    struct won_room won = claim_take_room(slot->claim);
    slot->runner = runner_new(table->setup, &won);
    claim_visit_waiters(slot->claim, pass_to_runner, slot->runner);
    claim_free(slot->claim);
    slot->claim = NULL;
}

void room_table_settle(struct room_table *table, struct slot *slot)
{
    if (slot->claim && claim_state(slot->claim) == CLAIM_WON)
        start_runner(table, slot);
    bool reader = slot->claim && claim_is_reader(slot->claim);
    table->load->readers += reader - slot->reader;
    slot->reader = reader;

    if (slot->runner)
        census_follow(&table->census, &slot->place, runner_room_status(slot->runner));
    struct runner_status status = slot->claim ? unfiled : runner_status(slot->runner);
    if (slot->claim ? claim_state(slot->claim) == CLAIM_ENDED : status.state == RUNNER_ENDED)
        remove_slot(table, slot);
    else
        file(table, slot, status);
}

struct slot *room_table_next(const struct room_table *table, const struct slot *slot)
{
    return slot_of(slot ? slot->by_code.hh.next : table->slots.first);
}

struct slot *room_table_next_in_round(struct room_table *table)
{
    return table->last_in_round = room_table_next(table, table->last_in_round);
}

struct slot *room_table_first_to_wake(const struct room_table *table, int64_t *wake_ms)
{
    struct slot *slot = RB_MIN(wakes, (struct wakes *)&table->wakes);
    *wake_ms = slot ? slot->filed.wake_ms : NEVER;
    return slot;
}

struct slot *room_table_awaiting_pong(const struct room_table *table)
{
    return TAILQ_FIRST(&table->awaiting_pong);
}

struct slot *room_table_wanting_share(const struct room_table *table)
{
    return TAILQ_FIRST(&table->wanting_share);
}

void room_table_note_share(struct room_table *table, struct slot *slot)
{
    struct runner_status status = slot->filed;
    status.wants_share = false;
    file(table, slot, status);
}

struct slot *room_table_restorable(const struct room_table *table)
{
    return LIST_FIRST(&table->restorable);
}

void room_table_allow_restores(struct room_table *table, int shard)
{
    struct slot *slot, *following;
    LIST_FOREACH_SAFE (slot, &table->broken, of_broken, following) {
        if (lease_shard_of(table->setup->lease, slot->code) != shard)
            continue;
        LIST_REMOVE(slot, of_broken);
        LIST_INSERT_HEAD(&table->restorable, slot, of_broken);
    }
}

const struct census *room_table_census(const struct room_table *table)
{
    return &table->census;
}

struct room_totals room_table_totals(const struct room_table *table)
{
    return table->totals;
}
