/*
 * The operators' port: the ops page, /metrics and /status.json. Nothing on it changes anything.
 *
 * It is a second site on the players' HTTP server, and not on libevent's evhttp. The two cost the
 * same (about 460 µs of CPU for /metrics), but evhttp 2.1 accepts sockets itself and tells its user
 * nothing until a request is whole. So it cannot count connections by address, keep descriptors in
 * reserve or drop a request that trickles in, and it spins when descriptors run out.
 */
#pragma once

#include "common/io/redis.h"
#include "gateway/web/http.h"

struct admin;

/* Opens the port, unless PARLOR_ADMIN_LISTEN is off. Borrows every argument. */
struct admin *admin_open(struct http *http, const struct address *address, struct redis *redis,
                         const char *prefix);
/* Call after redis_free, which answers the requests that still wait. */
void admin_free(struct admin *admin);
