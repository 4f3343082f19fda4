/* What the mirror's parts share. The mirror owns it, and it outlives them. */
#pragma once

#include "common/io/redis.h"
#include "node/shelf/stock.h"

/* How long what Redis has lost is waited for: other nodes need a few leases to store it again. */
enum { LOSS_LEASES = 5 };

struct supply {
    const struct program *program;
    struct redis *redis;
    struct stock *stock;
    json_t *games; /* by name, the latest entry that this node has ever seen */
};
