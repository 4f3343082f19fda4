/*
 * The rooms on this node, by code. Each has a slot, which holds a claim and then a runner. The
 * table also keeps the runners in the orders in which the host needs them.
 */
#pragma once

#include "node/host/census.h"
#include "node/host/claim.h"
#include "node/host/runner.h"

struct room_table;
struct slot;

/* What the rooms add up to. */
struct room_totals {
    int64_t leaving, awaiting_pong, wanting_share;
    size_t restoring_bytes;
};

/* Borrows both, and keeps the counts in `load` up to date. */
struct room_table *room_table_new(const struct runner_setup *setup, struct node_load *load);
/* Frees every claim and runner. */
void room_table_free(struct room_table *table);

/* Takes over the claim. */
struct slot *room_table_add(struct room_table *table, struct code code, struct claim *claim);
/* NULL if the room is not here. */
struct slot *room_table_find(const struct room_table *table, struct code code);

struct code slot_code(const struct slot *slot);
/* Exactly one of these is not NULL. The table owns it. */
struct claim *slot_claim(const struct slot *slot);
struct runner *slot_runner(const struct slot *slot);

/*
 * Call after anything is done to a slot's claim or runner. A claim that has won gives way to a
 * runner, and a slot whose claim or runner has ended is freed.
 */
void room_table_settle(struct room_table *table, struct slot *slot);

/* Call before runner_run, so that the runner goes last if it then wants more. */
void room_table_note_share(struct room_table *table, struct slot *slot);

/* In the order added. NULL begins, and ends. */
struct slot *room_table_next(const struct room_table *table, const struct slot *slot);
/* As room_table_next, but it remembers its place from call to call. */
struct slot *room_table_next_in_round(struct room_table *table);
/* The runner that is to wake first, if any is; `wake_ms` is set either way. */
struct slot *room_table_first_to_wake(const struct room_table *table, int64_t *wake_ms);
/* Each gives the runner that has waited longest for that, or NULL. Settling one that still awaits
 * a pong puts it last. */
struct slot *room_table_awaiting_pong(const struct room_table *table);
struct slot *room_table_wanting_share(const struct room_table *table);
/* Any one such runner, or NULL. */
struct slot *room_table_restorable(const struct room_table *table);
/* The lease on this shard has been renewed, so its runners that are broken now are restorable. */
void room_table_allow_restores(struct room_table *table, int shard);

const struct census *room_table_census(const struct room_table *table);
struct room_totals room_table_totals(const struct room_table *table);
