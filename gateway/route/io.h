/* All that a router does to the outside: gateway/cluster.c supplies it, as tests do. */
#pragma once

#include "common/node_lease.h"

struct node; /* as the router knows it: see nodes.h */

/* A node's lease, as read from Redis. */
struct listing {
    char id[NODE_ID_SIZE];
    struct node_lease lease;
};

/* No callback may call back into the router. */
struct router_io {
    void *context;
    int64_t (*now_ms)(void *context);
    void (*random)(void *context, void *bytes, size_t length);
    /* Returns a conn, which can be sent on at once. Its frames go to router_receive, and its end to
     * router_link_lost. `node` stays valid until then, or until `hang_up`. */
    void *(*connect)(void *context, struct node *node, const struct address *address);
    void (*send)(void *context, void *conn, const struct link_frame *frame);
    void (*hang_up)(void *context, void *conn);
    /* Optional. The node holds a lease, but cannot be linked to. It is repeated every minute. */
    void (*unreachable)(void *context, const struct listing *node);
};

enum { ROUTER_TICK_MS = 20 }; /* the finest delay that a router asks for */
