/*
 * What a node asks of Redis, as typed requests. redis_store.c carries them out on the real Redis
 * and tests/store/model.c on arrays; tests/store/contract_test.c holds both to this file.
 *
 * Each request is atomic, and is answered once, unless it is for a room or a lease on a shard that
 * is then reported lost. Requests on one room's keys are carried out and answered in the order
 * asked. No other order is promised, so a reply brings back its request's `op`, `code` and
 * `ticket`.
 */
#pragma once

#include "common/code.h"
#include "common/link.h"
#include "common/shard.h"
#include "node/store/room_lease.h"
#include "node/store/room_log.h"

/* Each comment names the member of `struct store_request` that the request fills. */
enum store_op {
    /* On nodes' leases, of which each has one on every shard. The first two are for the shard in
     * their ticket. */

    STORE_RENEW,  /* `renew`. Writes this node's lease. MISSING if it had none until now. */
    STORE_RESIGN, /* Deletes this node's lease. */
    STORE_PROBE,  /* `probe`. MISSING unless that node has a lease on the shard of the room's keys;
                   * or UNDECIDED, if it may have yet to follow a change of slots. */

    /* On one room's keys. A room is "superseded" if its lease or its log has a later epoch. */

    /* `claim`. TAKEN, with the room's lease, unless that is the one expected; a log that has lost
     * its lease gives "NODE EPOCH" of its last writer. UNDECIDED if the room has FAULTS_MAX faults,
     * of which the last may yet be taken back. MISSING if there is no log and none may be made.
     * Otherwise picks an epoch above every earlier one, appends EPOCH-0, writes the lease, and
     * gives the epoch, the count of faults and, unless `without_log`, the log. */
    STORE_CLAIM,
    STORE_READ,      /* `read`. Gives a page of the log, which is empty if there is no more. */
    STORE_APPEND,    /* `append`. FENCED if the log is gone or has reached the entry's id. */
    STORE_TOUCH,     /* `lease`. Renews both keys. FENCED unless this node and epoch own them. */
    STORE_RELEASE,   /* `lease`. As TOUCH, and the lease then names `heir`, or no node. */
    STORE_SET_ASIDE, /* `lease`. As TOUCH, and the lease then bars every node. */
    /* `overwrite`. Makes the snapshot the whole log, and revises the lease. FENCED if the room is
     * superseded or closed, or if its log is gone and none may be made. */
    STORE_RESTORE,
    /* `overwrite`. Deletes the log, and leaves a tombstone with the snapshot unless that is empty.
     * FENCED as RESTORE is, but it may be repeated. */
    STORE_CLOSE,
    /* `blame`. Changes the count of nodes that crashed or hung while running the room. It may be
     * repeated, to no effect, for BLAME_REPEAT_MS. */
    STORE_BLAME,

    /* On the cluster's lists of rooms. */

    STORE_ADD_PERSISTENT, /* `persistent`. FULL if the list has its limit of other rooms. */
    STORE_REMOVE_PERSISTENT,
    STORE_ADD_UNATTENDED, /* `unattended`. Lists a room that must run with nobody connected. */
    STORE_REMOVE_UNATTENDED,
    STORE_ADD_ASIDE, /* Lists a room that was set aside, for operators. */
    /* `advert`. Puts the room's card, and this node's id, in that list of open rooms alone. */
    STORE_ADVERTISE,
    STORE_SWEEP, /* Gives some of the unattended rooms' codes, and others the next time. */
    STORE_PAIR,  /* `pair`. Puts the code in the pool; or is TAKEN, with the code that is there. */

    /* On the results feed. */

    STORE_PUBLISH, /* `publish`. Adds a result to the end, unless its id is remembered. */
};

static inline bool store_op_is_on_room(enum store_op op)
{
    return op >= STORE_CLAIM && op <= STORE_BLAME;
}

/* Beside a number of milliseconds, the `ttl_ms` of a room's keys may be one of these. */
enum { TTL_FOR_EVER = 0, TTL_UNCHANGED = -1 };

enum { FAULTS_MAX = 2 }; /* nodes that a room may crash or hang before it is set aside */
enum { BLAME_REPEAT_MS = 60000, FAULTS_TTL_MS = 3600000, ASIDE_LIST_TTL_MS = 7 * 24 * 3600000 };

/* The asker's note, which the store hands back. It reads only `shard`. */
struct store_ticket {
    uint64_t serial; /* of whoever awaits the reply, or 0 */
    int64_t index, sent_us;
    int shard;
};

/* All that it points to is borrowed for the call. Texts end with a NUL. */
struct store_request {
    enum store_op op;
    struct code code;
    struct store_ticket ticket;
    union {
        struct store_renew {
            int64_t ttl_ms, rooms;
            bool draining, settled;
        } renew;
        struct {
            const char *node;
        } probe;
        struct store_claim {
            const char *expected; /* the room's lease, or "" for none */
            struct lease_terms terms;
            int64_t ttl_ms; /* the least; keys that would last longer are left to */
            bool may_create, without_log;
        } claim;
        struct store_read {
            int64_t epoch, index; /* of the last entry that was read, or both 0 */
            int64_t count;
        } read;
        struct store_append {
            struct log_entry entry; /* its text need not end with a NUL */
            int64_t trim_before;    /* an index in this epoch, or 0 to drop nothing */
        } append;
        struct store_lease {
            int64_t epoch;
            struct lease_terms terms;
            int64_t ttl_ms;
            char heir[NODE_ID_SIZE]; /* may be empty */
        } lease;
        struct store_overwrite {
            struct store_lease lease;
            int64_t index;
            const char *snapshot;
            bool may_create;
        } overwrite;
        struct {
            int change; /* the count never falls below 0, and is forgotten after FAULTS_TTL_MS */
            int64_t
                undecided_ms; /* for which it may be taken back; or 0, which ends any such time */
            uint32_t id;      /* which tells a repeat from another change */
        } blame;
        struct {
            int64_t limit;
        } persistent;
        struct {
            int64_t ttl_ms; /* the least that the list must last */
        } unattended;
        struct store_advert {
            enum opening opening;
            char game[GAME_NAME_SIZE];
            const char *card;
            int64_t ttl_ms;
        } advert;
        struct store_pair {
            const char *pool;
            int64_t ttl_ms;
            bool take;  /* a place from another code that is there, which goes with its last */
            int places; /* that this code offers; 0 counts as 1 */
        } pair;
        struct store_publish {
            const char *id, *json;
            int64_t keep_ms;     /* after which results are dropped */
            int64_t remember_ms; /* from now, for the id */
        } publish;
    };
};

enum store_result {
    STORE_OK,
    STORE_TAKEN,
    STORE_FULL,
    STORE_MISSING,
    STORE_UNDECIDED,
    STORE_FENCED,
    STORE_DAMAGED, /* CLAIM: a key is of the wrong type */
    STORE_FAILED,  /* any request: its shard is read-only, full, loading or away */
};

/* All that it points to is borrowed for the call. */
struct store_reply {
    enum store_op op;
    struct code code;
    struct store_ticket ticket;
    enum store_result result;
    union {
        const char *why;   /* FAILED: in Redis's words */
        const char *lease; /* CLAIM, TAKEN */
        struct store_log {
            int64_t epoch;
            const struct log_entry *entries;
            size_t count;
            int64_t faults;
        } log; /* CLAIM or READ, OK */
        struct store_codes {
            const struct code *codes;
            size_t count;
        } swept;             /* SWEEP, OK */
        struct code partner; /* PAIR, TAKEN: empty if what was there is no code */
    };
};
