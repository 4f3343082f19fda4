/* A host's insides, shared by the files of this folder and by nothing else. */
#pragma once

#include "common/io/log.h"
#include "common/map.h"
#include "common/minmax.h"
#include "node/host/clients.h"
#include "node/host/frames.h"
#include "node/host/host.h"
#include "node/host/lease.h"
#include "node/host/outbox.h"
#include "node/store/room_lease.h"

#include <bsd/sys/queue.h>
#include <bsd/sys/tree.h>

enum {
    WAITERS_MAX = 4096, /* frames that wait for one room's claim; one more is bounced */
    ATTEMPTS_MAX = 3,   /* claims in a row that may die young before the room is set aside */
    SUSPECTS_MAX = 8,   /* rooms on their last attempt that one node runs at a time */
    /* Adopting costs more than releasing. At full speed a drain would only queue rooms at their
     * adopters, standing still, when they could be playing on here. */
    HANDOVERS_MAX = 16,
    HANDOVER_PERIOD_MS = 10,
    RESTORE_BYTES_MAX = 1 << 20, /* in flight, so that renewals never queue behind many rooms */
    OFFER_PERIOD_MS = 500,
};

enum tenancy {
    TENANT_CLAIMING, /* no room yet: frames wait */
    TENANT_LIVE,
    TENANT_BROKEN,    /* what Redis holds is in doubt: nothing runs until the lease is renewed */
    TENANT_RESTORING, /* ...and then until a snapshot is stored */
    TENANT_LEAVING,   /* its last appends, and then its release, are on their way */
};

/* What a room's log holds, and how far a large room's next snapshot has got: see keeper.c. */
struct keeper {
    size_t snapshot_size, log_size; /* of the last snapshot, and of the entries since */
    struct buf transcript; /* of a large room. While COMPACTING, only what the worker lacks. */
    enum { KEEPER_IDLE, KEEPER_COMPACTING, KEEPER_SENDING } stage;
    int64_t base_index, piece_index; /* the last that the new snapshot covers; its last piece's */
    size_t sent;
};

struct claim;

/* A room on this node. */
struct tenant {
    struct map_node by_code;
    struct code code;
    uint64_t serial; /* changes at each break, to disown replies and jobs from before it */
    enum tenancy state;
    struct claim *claim; /* while CLAIMING */
    struct room *room;
    struct room_status status; /* as of the last step */
    struct audience *audience;

    int64_t epoch, index, stored_index;
    uint64_t generation; /* the host's, when Redis last held all of this room */
    struct keeper keeper;
    struct outbox *outbox;
    int64_t ttl_ms; /* as last written */
    bool watched;   /* it is listed as unattended */
    bool suspect;   /* on its last attempt, and not yet seen to run */

    /* The room's clock is the host's less `offset_ms`, or `stopped_ms` while it stands still. */
    bool stopped;
    int64_t offset_ms, stopped_ms;
    /* On the host's clock: */
    int64_t touch_ms, give_up_ms, offer_ms, wake_ms;
    RB_ENTRY(tenant) by_wake; /* in the tree unless wake_ms is NEVER */
    bool gated;               /* its deadline has come, and waits for a gateway's pong */
    LIST_ENTRY(tenant) of_gated, of_broken;
};

struct host {
    struct host_config config;
    const struct rules *rules;
    struct host_io io;
    struct host_stats stats;
    struct map tenants;
    struct gateways *gateways;
    struct clients *clients;
    uint64_t last_serial;

    struct lease *lease;
    RB_HEAD(wake_tree, tenant) wakes;
    LIST_HEAD(, tenant) gated;
    /* BROKEN rooms wait for a renewal in the first list, and then for their turn in the second. */
    LIST_HEAD(, tenant) broken, restorable;

    /* In real time: */
    int64_t beat_ms, sweep_ms, drain_ms;

    bool draining, leaving;
    int suspects, handovers;
    size_t restoring_bytes;

    struct output output; /* of the step in progress */
    struct buf scratch;
};

static inline int64_t host_now_ms(const struct host *host)
{
    return lease_now_us(host->lease) / 1000;
}

/* host.c */

/* `tenant`, if not NULL, gives the code and epoch, and gets the reply. */
void host_ask(struct host *host, struct tenant *tenant, struct store_request request);

/* claim.c: finding a room's owner, or becoming it. */

/* `tenant` is NULL, or CLAIMING. `from` and `frame` are NULL for a room found by a sweep. */
void claim_request(struct host *host, struct tenant *tenant, struct code code,
                   const struct return_address *from, const struct link_frame *frame);
void claim_replied(struct host *host, struct tenant *tenant, enum store_op op,
                   const struct store_reply *reply);
/* Bounces the frames that wait, and frees the tenant. */
void claim_abandon(struct host *host, struct tenant *tenant, enum link_bounce why,
                   const char *text);
void claim_free(struct claim *claim);

/* tenant.c: running a room. */

struct tenant *tenant_new(struct host *host, struct code code);
struct tenant *tenant_find(const struct host *host, struct code code);
void tenant_set_state(struct host *host, struct tenant *tenant, enum tenancy state);
void tenant_free(struct host *host, struct tenant *tenant);
/* Makes a tenant LIVE, after a claim or a break. */
void tenant_resume(struct host *host, struct tenant *tenant);
/* Fills in the input's time. The tenant stays allocated, though it may no longer be LIVE. */
void tenant_step(struct host *host, struct tenant *tenant, struct input input);
/* Steps a live room with a frame that names it. */
void tenant_serve(struct host *host, struct tenant *tenant, struct return_address from,
                  const struct link_frame *frame);
void tenant_touch(struct host *host, struct tenant *tenant);
void tenant_plan_touch(struct host *host, struct tenant *tenant, int64_t within_ms);
void tenant_ask_pool(struct host *host, struct tenant *tenant, struct buf *pool, bool take);
void tenant_offer(struct host *host, struct tenant *tenant);
/* The tenant's present terms and expiry, for a request. */
struct store_lease tenant_lease(struct host *host, struct tenant *tenant);

/* keeper.c: the room's log. */

/* Takes over the transcript of what the log now holds. */
void keeper_begin(struct host *host, struct tenant *tenant, struct buf *transcript);
void keeper_write(struct host *host, struct tenant *tenant, const struct buf *entry);
/* Stores the whole room under the next index, with APPEND, RESTORE or CLOSE. */
void keeper_snapshot(struct host *host, struct tenant *tenant, enum store_op op);
/* Sends a large snapshot's next piece, if the last has been confirmed. */
void keeper_continue(struct host *host, struct tenant *tenant);
/* False if the job is the room's own. */
bool keeper_take_job(struct host *host, struct tenant *tenant, struct job *job);

/* ownership.c: doubting a room, regaining it, and letting it go. */

void ownership_break(struct host *host, struct tenant *tenant);
/* The lease has been renewed, so the rooms that are broken now may be stored again. */
void ownership_allow_restores(struct host *host);
void ownership_restore_some(struct host *host);
void ownership_release(struct host *host, struct tenant *tenant);
void ownership_replied(struct host *host, struct tenant *tenant, const struct store_reply *reply);
void ownership_drain(struct host *host);

/* schedule.c: rooms' clocks and deadlines. */

int64_t schedule_room_time_ms(const struct host *host, const struct tenant *tenant);
/* Sets the room's clock back to what it showed at `clock_ms`. */
void schedule_set_back(struct host *host, struct tenant *tenant, int64_t clock_ms);
/* Starts or stops the room's clock, and plans its next wake, to suit its state and status. */
void schedule_update(struct host *host, struct tenant *tenant);
/* Looks again at deadlines that waited for a pong. */
void schedule_open_gates(struct host *host);
/* Wakes the rooms that are due, and returns the next wake on the host's clock. */
int64_t schedule_run(struct host *host);
