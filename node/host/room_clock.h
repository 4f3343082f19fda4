/*
 * One room's clock: the node's (lease.h), less the time for which the room has stood still.
 *
 * A deadline is a decision against a player, so it is not taken on silence alone. When one comes,
 * the node pings the gateways of that room's players, and fires it only when each has answered: a
 * move that reached a gateway in time is then ahead of the pong. If a gateway never answers, its
 * link is dropped, and the clock is set back to its last answer.
 */
#pragma once

#include "node/host/clients.h"

struct room_clock;

/* Borrows all three, and reads `status` as it changes. The clock starts stopped, at the last time
 * that the room stored. The caller frees it with free(). */
struct room_clock *room_clock_new(const struct lease *lease, const struct audience *audience,
                                  const struct room_status *status, int64_t lease_ms);

int64_t room_clock_now_ms(const struct room_clock *clock);
void room_clock_set_running(struct room_clock *clock, bool running);
/* Sets it back to what it showed when the node's clock showed `node_ms`. */
void room_clock_set_back(struct room_clock *clock, int64_t node_ms);

/* The room's deadline on the node's clock, or NEVER while this clock is stopped. */
int64_t room_clock_deadline_ms(const struct room_clock *clock);
/* The time on the node's clock up to which all of the room's players could have been heard. */
int64_t room_clock_heard_ms(const struct room_clock *clock);
