/*
 * Reads how the whole cluster is, from Redis alone. The report is what `parlorctl status --json`
 * prints and the ops page shows; docs/metrics.md describes it.
 */
#pragma once

#include "common/io/redis.h"
#include "common/metrics/metric.h"

/* `report` is borrowed for the call, and is NULL if Redis was lost or refused to be read. */
typedef void report_fn(void *context, json_t *report);

/* Calls `done` exactly once, perhaps before it returns. The report has up to `history` entries of
 * the history, or no such member if that is 0. Borrows `redis` and `prefix` until then. */
void report_read(struct redis *redis, const char *prefix, int history, report_fn *done,
                 void *context);

/* Whether one of a report's nodes or gateways still works: its state is not "lost". */
bool report_is_live(const json_t *process);
