/*
 * What a host asks of Redis. Each request is atomic, and replies come in the order asked.
 * node/io/store.c speaks this to the real Redis, and the simulation to its own.
 *
 * "The room is taken" below means that its lease or its log has an epoch above the request's.
 */
#pragma once

#include "common/code.h"
#include "node/host/room_log.h"

enum store_op {
    /* Writes the node's lease, with `number` rooms and `flag` for draining. MISSING if it was gone.
     */
    STORE_RENEW,
    /* Deletes the node's lease. */
    STORE_RESIGN,
    /* OK if the node `text` has a lease, else MISSING. */
    STORE_PROBE,
    /*
     * HELD, with the room's lease, unless that equals `text` ("" for none). MISSING if there is no
     * log and `flag` does not allow a new one. Otherwise picks an epoch above every earlier one,
     * appends EPOCH-0, writes the lease, and gives the epoch and the log.
     */
    STORE_CLAIM,
    /* Appends `text` as EPOCH-INDEX, of that `kind`. Unless `number` is 0, drops all before
       EPOCH-NUMBER. FENCED if the log is gone or has reached that id. */
    STORE_APPEND,
    /* Renews the room's keys and rewrites its lease's terms. FENCED unless the lease has this
       epoch. */
    STORE_TOUCH,
    /* As TOUCH, and names no node in the lease. */
    STORE_RELEASE,
    /* As TOUCH, and marks the lease as set aside. */
    STORE_SET_ASIDE,
    /* Stores the snapshot `text` and a changed lease. FENCED if the room is taken or closed, or if
     * its log is gone and `flag` does not allow a new one. */
    STORE_RESTORE,
    /* Deletes the log and leaves a tombstone that holds `text`, or nothing if that is empty. FENCED
     * as RESTORE is, but it may be repeated. */
    STORE_CLOSE,
    /* Counts the room among the persistent ones. HELD if there are `number` others already. */
    STORE_ENLIST,
    STORE_DELIST,
    /* Adds the room to those that must run unattended or, without `flag`, takes it off. */
    STORE_WATCH,
    /* Gives some of those rooms' codes, run together as text, and others the next time. */
    STORE_SWEEP,
    /* Puts the code in the pool named by `text`, unless another is there: then HELD, with that
     * code, which `flag` also takes out. */
    STORE_PAIR,
};

/* All that it points to is borrowed for the call. */
struct store_request {
    enum store_op op;
    struct code code;
    int64_t epoch, index;
    const char *text;
    size_t length;
    const char *terms; /* the end of the room's lease: see room_lease.h */
    int64_t ttl_ms;    /* 0 for no expiry; -1 to leave it as it is */
    enum log_kind kind;
    int64_t number;
    bool flag;
};

enum store_result {
    STORE_OK,
    STORE_HELD,
    STORE_MISSING,
    STORE_FENCED,
    STORE_DAMAGED, /* CLAIM: a key is of the wrong type */
    STORE_FAILED,  /* Redis refused: it is read-only, full or loading. `text` says which. */
};

/* All that it points to is borrowed for the call. */
struct store_reply {
    enum store_result result;
    const char *text; /* never NULL, and ends with a NUL */
    size_t length;
    int64_t epoch;
    const struct log_entry *entries;
    size_t entry_count;
};
