/*
 * Takes each session to the node that owns its room, and keeps it there through failures.
 *
 * The router links to every node. For each code the nodes fall in an order that all gateways agree
 * on, and the first is asked: it serves the room, adopts it, or names the owner from the room's
 * lease. A new room's code is drawn so that its first node is a lightly loaded one, so most rooms
 * are found at the first try.
 *
 * It reaches the world through `struct router_io` alone: gateway/cluster.c gives it sockets, and
 * the simulation its own.
 */
#pragma once

#include "common/node_lease.h"
#include "gateway/route/session.h"
#include "gateway/route/stats.h"

struct node_link; /* a node, as the router knows it */

/* No callback may call back into the router. */
struct router_io {
    void *context;
    int64_t (*now_ms)(void *context);
    void (*random)(void *context, void *bytes, size_t length);
    /* Returns a conn, which can be sent on at once. Its frames go to router_receive, and its end to
     * router_link_lost. `remote` stays valid until then, or until `hang_up`. */
    void *(*connect)(void *context, struct node_link *remote, const struct address *address);
    void (*send)(void *context, void *conn, const struct link_frame *frame);
    void (*hang_up)(void *context, void *conn);
};

struct listing {
    char id[NODE_ID_SIZE];
    struct node_lease lease;
};

/* Copies `io`. */
struct router *router_new(int64_t lease_ms, const struct router_io *io);
/* Every session must have been closed. */
void router_free(struct router *router);

/* The nodes that now hold a lease. */
void router_list_nodes(struct router *router, const struct listing *nodes, size_t count);

/* May deliver to sessions' transports, but never hangs up on this link. */
void router_receive(struct router *router, struct node_link *remote,
                    const struct link_frame *frame);
void router_link_lost(struct router *router, struct node_link *remote);

/* Does what is due. Call it every ROUTER_TICK_MS while router_is_waiting, and every beat otherwise.
 */
enum { ROUTER_TICK_MS = 20 };
void router_tick(struct router *router);

/* Some session waits for a node, so fresh news of the nodes is worth having. */
bool router_is_waiting(const struct router *router);
/* A node that takes rooms is linked. */
bool router_is_ready(const struct router *router);

const struct router_stats *router_stats(const struct router *router);
