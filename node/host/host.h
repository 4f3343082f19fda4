/*
 * The host runs a node's rooms: it claims them, stores what they decide, and only then passes on
 * what they say. It reaches the world through `struct host_io` alone, so the same code runs against
 * sockets and Redis (node/io/, node/store/) and in the simulation (tests/sim/).
 *
 * A failover, with the default lease of 2 s:
 *
 *     0.0 s  Node A dies. Its gateways tell their clients `recovering`.
 *     2.0 s  A's lease has expired, so gateways attach those clients to node B instead.
 *            B reads the room's lease, finds A's gone, and claims the room with a higher epoch.
 *            B replays the log and sends each client a view. Gateways resend what was unanswered.
 *     later  If A was only frozen, its own clock tells it that its lease ran out, so it shows
 *            nothing; and Redis refuses what it would store, since its ids are now too low.
 */
#pragma once

#include "common/link.h"
#include "node/host/config.h"
#include "node/host/io.h"
#include "node/host/stats.h"

struct host;

/* Copies `config` and `io`, and borrows `rules` and the config's strings. */
struct host *host_new(const struct host_config *config, const struct rules *rules,
                      const struct host_io *io);
/* Stores and sends nothing. */
void host_free(struct host *host);

/* Does what is due, and returns the time at which to call again. Call it after any other input. */
int64_t host_tick_us(struct host *host);

/* `new_server`: the shard may have lost data. */
void host_store_up(struct host *host, int shard, bool new_server);
/* No request for that shard's rooms or lease need be answered any more. */
void host_store_down(struct host *host, int shard);
/* `host_io.shard_of` may have other answers from now on. */
void host_store_remapped(struct host *host);
/* Call before each tick. While Redis may evict keys, and for one round afterwards, the host checks
 * that its rooms' keys are there. */
void host_store_may_evict(struct host *host, bool may_evict);
void host_store_replied(struct host *host, const struct store_reply *reply);

/* A gateway wants games' results in the feed, and kept for this long. */
void host_keep_results(struct host *host, int64_t keep_ms);

/* The id of the link that `hello` opens on `conn`; or 0, and the caller closes it. */
uint64_t host_link_open(struct host *host, void *conn, const struct link_frame *hello);
void host_link_receive(struct host *host, uint64_t link_id, const struct link_frame *frame);
void host_link_lost(struct host *host, uint64_t link_id);

/* The host takes the job back. */
void host_job_done(struct host *host, struct job *job, struct ticket ticket);

/* The rules' `bans` may have someone new. */
void host_apply_bans(struct host *host);

/* Takes no more rooms, and releases those that it has, a few at a time. */
void host_drain(struct host *host);
/* Drains, and then gives up the node's lease. Without Redis it waits for one lease, or 2 s if that
 * is less, and then leaves its rooms as they are. host_has_left says when it is done. */
void host_leave(struct host *host);
bool host_has_left(const struct host *host);

const struct host_stats *host_stats(const struct host *host);
struct host_census host_census(const struct host *host);
