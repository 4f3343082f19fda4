#include "common/mem.h"
#include "gateway/route/state.h"

#include <stdlib.h>

struct router *router_new(int64_t lease_ms, const struct router_io *io)
{
    struct router *router = xcalloc(1, sizeof *router);
    router->io = *io;
    router->lease_ms = lease_ms;
    io->random(io->context, &router->caller, sizeof router->caller);
    return router;
}

void router_free(struct router *router)
{
    MAP_FOREACH (node, &router->sessions)
        session_part(CONTAINER_OF(node, struct session, by_client));
    remotes_free(router);
    buf_free(&router->scratch);
    free(router);
}

/* NULL if the frame answers something that the session has since given up on. */
static struct session *addressee(const struct router *router, const struct node_link *remote,
                                 const struct link_frame *frame)
{
    struct map_node *node = map_get(&router->sessions, frame->client_id);
    struct session *session = node ? CONTAINER_OF(node, struct session, by_client) : NULL;
    bool current = session && session->stage != STAGE_WAITING && session->remote == remote &&
                   session->attempt == frame->attempt;
    return current ? session : NULL;
}

void router_receive(struct router *router, struct node_link *remote, const struct link_frame *frame)
{
    if (frame->type == LINK_PING) {
        remote_pinged(router, remote, frame);
        return;
    }
    struct session *session = addressee(router, remote, frame);
    if (session && frame->type == LINK_DELIVER)
        session_delivered(session, frame);
    else if (session && frame->type == LINK_BOUNCE)
        route_bounced(session, frame);
}

void router_tick(struct router *router)
{
    remotes_tend(router);
    route_retry_due(router);
}

bool router_is_waiting(const struct router *router)
{
    return !LIST_EMPTY(&router->waiting);
}

const struct router_stats *router_stats(const struct router *router)
{
    return &router->stats;
}
