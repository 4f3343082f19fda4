#include "common/mem.h"
#include "tests/sim/world.h"

#include <assert.h>
#include <stdlib.h>

/* An address is a node's place in the world, so a new node can be found at a dead one's. */
void *link_open(void *context, struct node *at_gateway, const struct address *address)
{
    struct sim_gateway *gateway = context;
    struct world *world = gateway->world;
    struct link *link = xcalloc(1, sizeof *link);
    *link = (struct link){gateway, &world->nodes[address->port], &gateway->cut_ms[address->port],
                          .at_gateway = at_gateway};
    LIST_INSERT_HEAD(&world->links, link, next);
    if (!link->node->host)
        link_close_at_node(link->node, link);
    return link;
}

void link_send_to_node(void *gateway, void *link, const struct link_frame *frame)
{
    struct world *world = ((struct sim_gateway *)gateway)->world;
    struct buf bytes = {0};
    link_write(&bytes, frame);
    pipe_push(world, &((struct link *)link)->to_node, bytes.data, bytes.length, latency_ms(world));
}

static struct link_frame frame_in(const char *bytes, size_t length)
{
    struct link_frame frame;
    long size = link_read(bytes, length, LINK_FRAME_MAX, &frame);
    assert(size == (long)length);
    return frame;
}

void link_send_to_gateway(void *context, void *link, const char *bytes, size_t length)
{
    struct sim_node *node = context;
    struct link_frame frame = frame_in(bytes, length);
    if (node_is_done_for(node))
        return;
    check_sender(node->world, node, &frame);
    pipe_push(node->world, &((struct link *)link)->to_gateway, xmemdup(bytes, length), length,
              latency_ms(node->world));
}

void link_close_at_gateway(void *gateway, void *context)
{
    struct world *world = ((struct sim_gateway *)gateway)->world;
    struct link *link = context;
    link->gateway = NULL;
    pipe_push(world, &link->to_node, NULL, 0, latency_ms(world));
}

void link_close_at_node(void *node, void *context)
{
    struct world *world = ((struct sim_node *)node)->world;
    struct link *link = context;
    link->node = NULL;
    pipe_push(world, &link->to_gateway, NULL, 0, latency_ms(world));
}

void links_abandon(struct world *world, const struct sim_node *node,
                   const struct sim_gateway *gateway)
{
    struct link *link;
    LIST_FOREACH (link, &world->links, next) {
        if (node && link->node == node) {
            pipe_truncate(&link->to_gateway, between(world, 0, 2));
            link_close_at_node(link->node, link);
        }
        if (gateway && link->gateway == gateway)
            pipe_truncate(&link->to_node, between(world, 0, 2));
    }
}

static void node_reads(struct link *link, const struct packet *packet)
{
    struct host *host = link->node->host;
    if (!packet->length) {
        link->node = NULL;
        if (link->at_node)
            host_link_lost(host, link->at_node);
        return;
    }
    struct link_frame frame = frame_in(packet->bytes, packet->length);
    if (link->at_node)
        host_link_receive(host, link->at_node, &frame);
    else if (!(link->at_node = host_link_open(host, link, &frame)))
        link_close_at_node(link->node, link);
}

static void gateway_reads(struct link *link, const struct packet *packet)
{
    struct router *router = link->gateway->router;
    if (packet->length) {
        struct link_frame frame = frame_in(packet->bytes, packet->length);
        router_receive(router, link->at_gateway, &frame);
    } else {
        link->gateway = NULL;
        router_link_lost(router, link->at_gateway);
    }
}

void links_run(struct world *world)
{
    struct link *link, *following;
    LIST_FOREACH_SAFE (link, &world->links, next, following) {
        struct packet *packet;
        bool open = *link->cut_ms <= world->now_ms;
        for (; open && link->node && link->node->frozen_ms <= world->now_ms &&
               (packet = pipe_pop(world, &link->to_node));
             packet_free(packet))
            node_reads(link, packet);
        for (; open && link->gateway && link->gateway->frozen_ms <= world->now_ms &&
               (packet = pipe_pop(world, &link->to_gateway));
             packet_free(packet))
            gateway_reads(link, packet);

        if (!link->node && !link->gateway) {
            pipe_truncate(&link->to_node, 0);
            pipe_truncate(&link->to_gateway, 0);
            LIST_REMOVE(link, next);
            free(link);
        }
    }
}
