/*
 * Counts in Redis the long-lived rooms that each address has made, for every gateway alike.
 *
 * Nobody reports that a room has ended. Instead, when an address is at its limit, its rooms are
 * looked for, and those that are gone are struck out before it is refused.
 */
#pragma once

#include "common/io/redis.h"
#include "gateway/route/router.h"

/* All borrowed. It must outlast the Redis connection. */
struct holdings {
    struct redis *redis;
    struct router *router;
    const char *prefix;
};

/* A router's `count_room` and `settle_room`. */
void holdings_count(const struct holdings *holdings, const struct counted_room *room,
                    uint64_t client_id);
void holdings_settle(const struct holdings *holdings, const struct counted_room *room);
