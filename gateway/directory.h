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
    bool reading;
    int64_t read_ms; /* when the last reading was completed */
};

/* Starts a reading, unless one is in progress or Redis is away. */
void directory_read(struct directory *directory);
void directory_free(struct directory *directory);
