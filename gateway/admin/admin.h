/* The operators' port: the ops page, /metrics and /status.json. Nothing on it changes anything. */
#pragma once

#include "common/io/redis.h"
#include "gateway/web/http.h"

struct admin;

/* Opens the port, unless PARLOR_ADMIN_LISTEN is off. Borrows every argument. */
struct admin *admin_open(struct http *http, const struct address *address, struct redis *redis,
                         const char *prefix);
/* Call after redis_free, which answers the requests that still wait. */
void admin_free(struct admin *admin);
