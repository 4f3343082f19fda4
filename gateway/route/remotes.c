/* The nodes, the links to them, and which to ask about a code. */
#include "common/mem.h"
#include "common/rng.h"
#include "gateway/route/state.h"

#include <stdlib.h>

struct node_link *remote_by_id(const struct router *router, const char *id, size_t length)
{
    struct node_link *remote;
    LIST_FOREACH (remote, &router->remotes, next)
        if (strlen(remote->listing.id) == length && memcmp(remote->listing.id, id, length) == 0)
            return remote;
    return NULL;
}

static bool takes_rooms(const struct node_link *remote)
{
    return remote->up && remote->listed && !remote->draining;
}

/* A node that drains can still name an owner, so it is asked when there is no other. */
static bool may_ask(const struct node_link *remote, bool any_takes_rooms)
{
    return any_takes_rooms ? takes_rooms(remote) : remote->up;
}

bool router_is_ready(const struct router *router)
{
    const struct node_link *remote;
    LIST_FOREACH (remote, &router->remotes, next)
        if (takes_rooms(remote))
            return true;
    return false;
}

bool remotes_any_listed(const struct router *router)
{
    const struct node_link *remote;
    LIST_FOREACH (remote, &router->remotes, next)
        if (remote->listed)
            return true;
    return false;
}

unsigned remotes_count(const struct router *router)
{
    bool ready = router_is_ready(router);
    unsigned count = 0;
    const struct node_link *remote;
    LIST_FOREACH (remote, &router->remotes, next)
        count += may_ask(remote, ready);
    return count;
}

/* Rendezvous hashing: a node's coming or going changes the first choice only for its own share. */
struct node_link *remote_for(const struct router *router, struct code code, unsigned rank)
{
    unsigned count = remotes_count(router);
    bool ready = router_is_ready(router);
    struct node_link *best = NULL, *remote;
    uint64_t ceiling = UINT64_MAX;
    for (unsigned place = 0; count && place <= rank % count; place++) {
        uint64_t best_score = 0;
        LIST_FOREACH (remote, &router->remotes, next) {
            uint64_t score = rng_next(&(struct rng){remote->salt ^ code_number(code)});
            if (may_ask(remote, ready) && score < ceiling && score >= best_score) {
                best = remote;
                best_score = score;
            }
        }
        ceiling = best_score;
    }
    return best;
}

static int64_t rooms_of(const struct node_link *remote)
{
    return remote->listing.lease.rooms + remote->unlisted_rooms;
}

/* Of two codes, the one whose first node has fewer rooms. */
struct code remotes_draw_code(struct router *router)
{
    uint64_t random[2];
    router->io.random(router->io.context, random, sizeof random);
    struct code codes[] = {code_from_random(random[0]), code_from_random(random[1])};
    struct node_link *firsts[] = {remote_for(router, codes[0], 0), remote_for(router, codes[1], 0)};
    if (!firsts[0] || !firsts[1])
        return codes[0];
    int chosen = rooms_of(firsts[1]) < rooms_of(firsts[0]);
    firsts[chosen]->unlisted_rooms++;
    return codes[chosen];
}

static void open_link(struct router *router, struct node_link *remote)
{
    const struct node_lease *lease = &remote->listing.lease;
    remote->heard_ms = router_now_ms(router);
    remote->connect_ms = remote->heard_ms + router->lease_ms / LINK_BEATS_PER_LEASE;
    remote->conn = router->io.connect(router->io.context, remote, &lease->address);
    router->io.send(router->io.context, remote->conn,
                    &(struct link_frame){LINK_HELLO, LINK_VERSION, .client_id = router->caller,
                                         .number = ++router->link_serial, .text = lease->key,
                                         .length = strlen(lease->key)});
}

/* Lets the sessions that wait for this node ask again: it is here now, or will never be. */
static void release_waiters(struct node_link *remote)
{
    struct session *session, *following;
    LIST_FOREACH_SAFE (session, &remote->sessions, of_remote, following) {
        session->unreachable_ms = 0;
        if (remote->up)
            route_ask_here(session);
        else
            route_ask(session);
    }
}

static void forget(struct router *router, struct node_link *remote)
{
    if (remote->conn)
        router->io.hang_up(router->io.context, remote->conn);
    release_waiters(remote);
    LIST_REMOVE(remote, next);
    free(remote);
}

void router_link_lost(struct router *router, struct node_link *remote)
{
    bool was_up = remote->up;
    remote->conn = NULL;
    remote->up = false;
    if (was_up) {
        router->stats.links--;
        router->stats.links_lost++;
        struct session *session, *following;
        LIST_FOREACH_SAFE (session, &remote->sessions, of_remote, following)
            route_disrupted(session);
    }
    if (!remote->listed)
        forget(router, remote);
}

static struct node_link *add_remote(struct router *router, const char *id)
{
    struct node_link *remote = xcalloc(1, sizeof *remote);
    for (; *id; id++)
        remote->salt = rng_next(&(struct rng){remote->salt + (uint8_t)*id});
    LIST_INSERT_HEAD(&router->remotes, remote, next);
    return remote;
}

/* A lease lags behind a burst of new rooms, and each node's by a different amount. What it never
 * shows (a refusal, or a room that came as another went) is forgotten a quarter at a time. */
static void relist(struct node_link *remote, const struct listing *node)
{
    int64_t growth = node->lease.rooms - remote->listing.lease.rooms;
    int64_t unlisted = remote->unlisted_rooms - (growth > 0 ? growth : 0);
    remote->unlisted_rooms = unlisted > 0 ? unlisted * 3 / 4 : 0;
    remote->listing = *node;
    remote->listed = true;
}

void router_list_nodes(struct router *router, const struct listing *nodes, size_t count)
{
    struct node_link *remote, *following;
    LIST_FOREACH (remote, &router->remotes, next)
        remote->listed = false;
    for (const struct listing *node = nodes; count--; node++) {
        remote = remote_by_id(router, node->id, strlen(node->id));
        if (!remote)
            remote = add_remote(router, node->id);
        relist(remote, node);
    }
    /* A node with a live link stays: it is Redis that may have forgotten, and the node will say. */
    LIST_FOREACH_SAFE (remote, &router->remotes, next, following)
        if (!remote->listed && !remote->up)
            forget(router, remote);
    remotes_tend(router);
}

void remotes_tend(struct router *router)
{
    int64_t now_ms = router_now_ms(router);
    struct node_link *remote, *following;
    LIST_FOREACH_SAFE (remote, &router->remotes, next, following) {
        if (remote->conn && now_ms - remote->heard_ms > router->lease_ms) {
            router->io.hang_up(router->io.context, remote->conn);
            router_link_lost(router, remote);
        } else if (!remote->conn && now_ms >= remote->connect_ms) {
            open_link(router, remote);
        }
    }
}

void remote_pinged(struct router *router, struct node_link *remote, const struct link_frame *ping)
{
    remote->heard_ms = router_now_ms(router);
    remote->draining = ping->flags & LINK_DRAINING;
    router->io.send(router->io.context, remote->conn,
                    &(struct link_frame){LINK_PONG, .number = ping->number});
    if (remote->up)
        return;
    remote->up = true;
    router->stats.links++;
    release_waiters(remote);
}

void remotes_free(struct router *router)
{
    struct node_link *remote, *following;
    LIST_FOREACH_SAFE (remote, &router->remotes, next, following)
        forget(router, remote);
}
