/* Counts the rooms that are set aside now: the members of PREFIX:aside whose leases say so. */
#pragma once

#include "common/io/redis.h"

enum { ASIDE_COUNTED_MAX = 500 };

typedef void aside_count_fn(void *context, int64_t count);

/*
 * Looks at up to ASIDE_COUNTED_MAX members, and removes those that do not belong. Calls `done`
 * exactly once, perhaps before it returns, with -1 if the set could not be read. Borrows `redis`
 * and `prefix` until then.
 */
void aside_count(struct redis *redis, const char *prefix, aside_count_fn *done, void *context);
