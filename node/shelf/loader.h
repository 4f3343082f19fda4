/* Fetches each WANTED edition from Redis, one at a time, and loads it on a thread of its own. */
#pragma once

#include "node/shelf/supply.h"

struct loader;

/* Borrows every argument. `on_idle` is called whenever the last that was wanted has ended. */
struct loader *loader_new(struct loop *loop, const struct supply *supply,
                          const struct script_limits *limits, const struct script_io *io,
                          loop_fn *on_idle, void *context);
/* Call after redis_free. */
void loader_free(struct loader *loader);

/* Starts work, unless it is at work. True if no edition is WANTED or COMING. */
bool loader_run(struct loader *loader);
