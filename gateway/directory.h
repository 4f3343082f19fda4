/* Reads from Redis which nodes hold a lease, and tells the router. */
#pragma once

#include "common/io/redis.h"
#include "gateway/route/router.h"

/* Embed it, with the first three set and the rest zeroed. Free `redis` before directory_free. */
struct directory {
    struct redis *redis;
    struct router *router;
    const char *prefix;

    struct listing *nodes; /* of the reading in progress */
    size_t count;
    size_t member_count; /* of the set of nodes, when it was last read */
    unsigned checks;
    bool reading, checking;
    int64_t read_ms; /* when the last reading was completed */
};

/* Starts a reading, unless one is in progress or Redis is away. */
void directory_read(struct directory *directory);
/*
 * Starts a reading only if a node has come or gone, or one that has no link has lost its lease. It
 * costs two commands however many nodes there are, so it may be called often during a failover.
 */
void directory_check(struct directory *directory);
void directory_free(struct directory *directory);
