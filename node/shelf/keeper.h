/*
 * Keeps alive in Redis the editions that this node's rooms are in, stores again whatever Redis has
 * lost, and frees the editions that have expired.
 */
#pragma once

#include "node/shelf/supply.h"

/* Embed it, with the first two set and the rest zeroed. It must outlast the Redis connection. */
struct keeper {
    const struct supply *supply;
    int64_t room_ttl_ms;

    int64_t due_ms;
    bool busy;
};

/* Does nothing unless it is due. */
void keeper_run(struct keeper *keeper);
/* Makes it due now. */
void keeper_hurry(struct keeper *keeper);
