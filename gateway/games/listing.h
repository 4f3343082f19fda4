/* The gateway's copy of which scripted games there are (node/shelf/catalogue.h has the keys). */
#pragma once

#include "common/io/redis.h"

struct listing;

typedef void listing_fn(void *context);

/* Borrows both. */
struct listing *listing_new(struct redis *redis, const char *prefix);
/* Call after redis_free. */
void listing_free(struct listing *listing);

/*
 * Calls `done` exactly once, perhaps before it returns: when the copy is as new as this call, or at
 * once if Redis is away. Callers share reads, so only one is ever in flight.
 */
void listing_refresh(struct listing *listing, listing_fn *done, void *context);

/* Whether the last attempt to read it succeeded. */
bool listing_is_fresh(const struct listing *listing);
/* The game's current edition, or NULL. It is valid until the loop runs on. */
const char *listing_edition(const struct listing *listing, const char *name);
/* Appends each game's description to an open JSON array, in the order of their names. */
void listing_write(const struct listing *listing, struct buf *out);
