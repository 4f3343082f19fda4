/*
 * Deletes persistent rooms that have slept too long, and takes them off the cluster's list.
 *
 * Their keys carry no TTL. With one, a Redis that evicts would choose them, and neither a changed
 * setting nor a step back to release 1.0.0 would save a room that is asleep.
 */
#pragma once

#include "common/io/redis.h"

struct expiry;

/* Borrows all three. With a `sleep_limit_ms` of 0 it does nothing. */
struct expiry *expiry_open(struct loop *loop, struct redis *redis, const char *prefix,
                           int64_t sleep_limit_ms);
/* Call after the Redis connection has been freed, and before the loop is. */
void expiry_free(struct expiry *expiry);
