/*
 * Finds the owner of a room that is not here, or becomes it, while the frames that name it wait.
 *
 * The first request claims the room as if it had no lease, which makes a new room or else reads the
 * lease. Only a code that was just drawn makes a room at once. For any other, the node first sees
 * that Redis has not just lost the room.
 *
 *     State          Waits to hear                           Next
 *     NEW                                                    PAIRING, CLAIMING, ENDED
 *     PAIRING        Who waits in a quick match's pool       CLAIMING, ENDED
 *     CLAIMING       The room's lease, or that it has won    CLAIMING, or any below
 *     PROBING_OWNER  If the node named there has a lease     CLAIMING, ENDED
 *     PROBING_SELF   If Redis still has this node's lease    CLAIMING, ENDED
 *     READING        A page of a persistent room's log       READING, or any below
 *     LOADING        That a worker has replayed the log      WON, ENDED
 *     COUNTING       If one more persistent room is allowed  WON, ENDED
 *     WON            Nothing: the room is ready for a runner
 *     ENDED          Nothing: every frame has been answered
 */
#pragma once

#include "node/host/config.h"
#include "node/host/dispatcher.h"
#include "node/host/gateways.h"
#include "node/host/stats.h"
#include "node/host/won_room.h"

enum { CLAIM_WAITERS_MAX = 4096 }; /* frames that wait for one claim; one more is bounced */

enum claim_state {
    CLAIM_NEW,
    CLAIM_PAIRING,
    CLAIM_CLAIMING,
    CLAIM_PROBING_OWNER,
    CLAIM_PROBING_SELF,
    CLAIM_READING,
    CLAIM_LOADING,
    CLAIM_COUNTING,
    CLAIM_WON,
    CLAIM_ENDED,
};

struct claim;

/* How much the node has taken on. */
struct node_load {
    int64_t rooms;   /* those being claimed included */
    int64_t readers; /* claims for which claim_is_reader holds */
    bool draining;
};

/* What all of a node's claims use. It must outlive them. */
struct claim_setup {
    const struct host_config *config;
    const struct rules *rules;
    const struct lease *lease;
    const struct node_load *load;
    struct dispatcher *dispatcher;
    struct gateways *gateways;
    struct host_stats *stats;
};

struct claim *claim_new(const struct claim_setup *setup, struct code code);
/* Answers nothing. */
void claim_free(struct claim *claim);

enum claim_state claim_state(const struct claim *claim);

/* It is fetching a log that may be large. A node lets one claim do so at a time, so that other
 * rooms' writes never wait behind many. */
bool claim_is_reader(const struct claim *claim);

/* Copies a frame that names the room, to wait for the outcome. */
void claim_add(struct claim *claim, struct return_address from, const struct link_frame *frame);
/* Makes the first request, or ends. A room found by a sweep has no frame waiting. */
void claim_start(struct claim *claim);
/* Ignores a reply that is not for its ticket. */
void claim_replied(struct claim *claim, const struct store_reply *reply);
/* Takes the job. */
void claim_job_done(struct claim *claim, struct job *job, struct ticket ticket);
/* Ends it, and tells the frames' gateways to ask again. */
void claim_abandon(struct claim *claim);

/* Once it is WON: the room, which the caller then owns, and each frame that still waits. */
struct won_room claim_take_room(struct claim *claim);
typedef void waiter_fn(void *context, struct return_address from, const struct link_frame *frame);
void claim_visit_waiters(const struct claim *claim, waiter_fn *visit, void *context);
