#include "common/mem.h"
#include "tests/sim/world.h"

#include <assert.h>
#include <stdlib.h>

/* An address is a node's place in the world, so a new node can be found at a dead one's. */
void *wire_open(void *context, struct remote *remote, const struct address *address)
{
    struct gateway *gateway = context;
    struct world *world = gateway->world;
    struct wire *wire = xcalloc(1, sizeof *wire);
    *wire = (struct wire){gateway, &world->nodes[address->port], &gateway->cut_ms[address->port],
                          .remote = remote};
    LIST_INSERT_HEAD(&world->wires, wire, next);
    if (!wire->node->host)
        wire_close_at_node(wire->node, wire);
    return wire;
}

void wire_send_to_node(void *gateway, void *wire, const struct link_frame *frame)
{
    struct world *world = ((struct gateway *)gateway)->world;
    struct buf bytes = {0};
    link_write(&bytes, frame);
    pipe_push(world, &((struct wire *)wire)->to_node, bytes.data, bytes.length, latency_ms(world));
    buf_free(&bytes);
}

static struct link_frame frame_in(const char *bytes, size_t length)
{
    struct link_frame frame;
    long size = link_read(bytes, length, LINK_FRAME_MAX, &frame);
    assert(size == (long)length);
    return frame;
}

void wire_send_to_gateway(void *context, void *wire, const char *bytes, size_t length)
{
    struct node *node = context;
    struct link_frame frame = frame_in(bytes, length);
    check_sender(node->world, node, &frame);
    pipe_push(node->world, &((struct wire *)wire)->to_gateway, bytes, length,
              latency_ms(node->world));
}

void wire_close_at_gateway(void *gateway, void *context)
{
    struct world *world = ((struct gateway *)gateway)->world;
    struct wire *wire = context;
    wire->gateway = NULL;
    pipe_push(world, &wire->to_node, NULL, 0, latency_ms(world));
}

void wire_close_at_node(void *node, void *context)
{
    struct world *world = ((struct node *)node)->world;
    struct wire *wire = context;
    wire->node = NULL;
    pipe_push(world, &wire->to_gateway, NULL, 0, latency_ms(world));
}

void wires_abandon(struct world *world, const struct node *node, const struct gateway *gateway)
{
    struct wire *wire;
    LIST_FOREACH (wire, &world->wires, next) {
        if (node && wire->node == node) {
            pipe_truncate(&wire->to_gateway, between(world, 0, 2));
            wire_close_at_node(wire->node, wire);
        }
        if (gateway && wire->gateway == gateway)
            pipe_truncate(&wire->to_node, between(world, 0, 2));
    }
}

static void node_reads(struct wire *wire, const struct buf *bytes)
{
    struct host *host = wire->node->host;
    if (!bytes->length) {
        wire->node = NULL;
        if (wire->link)
            host_link_lost(host, wire->link);
        return;
    }
    struct link_frame frame = frame_in(bytes->data, bytes->length);
    if (wire->link)
        host_link_receive(host, wire->link, &frame);
    else if (!(wire->link = host_link_open(host, wire, &frame)))
        wire_close_at_node(wire->node, wire);
}

static void gateway_reads(struct wire *wire, const struct buf *bytes)
{
    struct router *router = wire->gateway->router;
    if (bytes->length) {
        struct link_frame frame = frame_in(bytes->data, bytes->length);
        router_receive(router, wire->remote, &frame);
    } else {
        wire->gateway = NULL;
        router_link_lost(router, wire->remote);
    }
}

void wires_run(struct world *world)
{
    struct wire *wire, *following;
    LIST_FOREACH_SAFE (wire, &world->wires, next, following) {
        struct packet *packet;
        bool open = *wire->cut_ms <= world->now_ms;
        for (; open && wire->node && wire->node->frozen_ms <= world->now_ms &&
               (packet = pipe_pop(world, &wire->to_node));
             packet_free(packet))
            node_reads(wire, &packet->bytes);
        for (; open && wire->gateway && wire->gateway->frozen_ms <= world->now_ms &&
               (packet = pipe_pop(world, &wire->to_gateway));
             packet_free(packet))
            gateway_reads(wire, &packet->bytes);

        if (!wire->node && !wire->gateway) {
            pipe_truncate(&wire->to_node, 0);
            pipe_truncate(&wire->to_gateway, 0);
            LIST_REMOVE(wire, next);
            free(wire);
        }
    }
}
