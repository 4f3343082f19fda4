/* A room as Redis has it, read without troubling any node. */
#pragma once

#include "node/ctl/ctl.h"
#include "node/shelf/stock.h"
#include "node/store/room_lease.h"
#include "node/store/room_log.h"

/* It owns all that it points to, and must not move, until stored_close. */
struct stored {
    struct room_lease lease;
    struct log_entry *entries;
    size_t entry_count;
    struct room *room; /* NULL if the log cannot be replayed */
    struct rules rules;
    struct stock stock;
    json_t *lease_reply;
};

/* Ends the program if there is no such room. */
void stored_open(struct ctl *ctl, struct code code, struct stored *stored);
void stored_close(struct stored *stored);

/* {"code","game","state","owner","epoch"}, which the caller owns. `owner_is_live` says whether the
 * node that the lease names has a lease of its own. */
json_t *stored_summary(struct code code, const struct room_lease *lease, bool owner_is_live);
