/* Writes this process's metrics to Redis every second, and adds its counters to the cluster's. */
#pragma once

#include "common/io/redis.h"
#include "common/metrics/metric.h"

struct publisher;

/* Adds the process's own metrics to `sample`, which is borrowed. */
typedef void publisher_collect_fn(void *context, json_t *sample);

/* Borrows every argument. `role` is "node" or "gateway". */
struct publisher *publisher_open(struct loop *loop, struct redis *redis,
                                 const struct program *program, const char *role,
                                 publisher_collect_fn *collect, void *context);

/* Call after the loop has stopped. Runs it again, for a moment at most, to add the last counts to
 * the totals and take this process off the list. */
void publisher_finish(struct publisher *publisher);

/* Call after redis_free. */
void publisher_free(struct publisher *publisher);
