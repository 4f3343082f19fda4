/* Carries requests to Redis and replies back, each as a struct followed by the texts it points to.
 */
#include "common/mem.h"
#include "tests/sim/world.h"

#include <stdio.h>
#include <stdlib.h>

enum { PATIENCE_MS = 2000 };

static void pack(struct buf *packed, const char *text, size_t length)
{
    buf_add(packed, text, length);
    buf_add_byte(packed, '\0');
}

static const char *unpack(const char **cursor)
{
    const char *text = *cursor;
    *cursor += strlen(text) + 1;
    return text;
}

static int64_t delay_ms(struct world *world)
{
    return latency_ms(world) + (world->redis.slow_ms > world->now_ms ? between(world, 0, 150) : 0);
}

void connection_send(void *context, const struct store_request *request)
{
    struct node *node = context;
    struct buf packed = {0};
    buf_add(&packed, request, sizeof *request);
    pack(&packed, request->text, request->length);
    pack(&packed, request->terms, request->terms ? strlen(request->terms) : 0);
    pipe_push(node->world, &node->redis->requests, packed.data, packed.length,
              delay_ms(node->world));
    buf_free(&packed);
    if (!node->redis->unanswered++)
        node->redis->progress_ms = node->world->now_ms;
}

static void redis_reads(struct world *world, struct connection *connection, const struct buf *bytes)
{
    struct store_request request;
    const char *cursor = bytes->data + sizeof request;
    memcpy(&request, bytes->data, sizeof request);
    request.text = unpack(&cursor);
    request.terms = unpack(&cursor);
    struct store_reply reply = redis_execute(world, connection->id, &request);
    if (request.op >= STORE_CLAIM && request.op != STORE_SWEEP)
        narrate(world, "redis: %s op %d on %s gives %d", connection->id, request.op,
                request.code.text, reply.result);

    struct buf packed = {0};
    buf_add(&packed, &reply, sizeof reply);
    buf_add(&packed, reply.entries, reply.entry_count * sizeof *reply.entries);
    pack(&packed, reply.text, reply.length);
    for (size_t i = 0; i < reply.entry_count; i++)
        pack(&packed, reply.entries[i].text, reply.entries[i].length);
    pipe_push(world, &connection->replies, packed.data, packed.length, delay_ms(world));
    buf_free(&packed);
}

static void node_reads(struct node *node, struct buf *bytes)
{
    struct store_reply *reply = (struct store_reply *)(void *)bytes->data;
    struct log_entry *entries = (struct log_entry *)(void *)(reply + 1);
    const char *cursor = (const char *)(entries + reply->entry_count);
    reply->text = unpack(&cursor);
    reply->entries = entries;
    for (size_t i = 0; i < reply->entry_count; i++)
        entries[i].text = unpack(&cursor);
    node->redis->unanswered--;
    node->redis->progress_ms = node->world->now_ms;
    host_store_replied(node->host, reply);
}

void connection_drop(struct node *node)
{
    if (!node->redis)
        return;
    node->redis->dropped = true;
    pipe_truncate(&node->redis->requests, between(node->world, 0, 6));
    node->redis = NULL;
    host_store_down(node->host);
}

static void connect_node(struct node *node)
{
    struct world *world = node->world;
    char run_id[16];
    node->redis = xcalloc(1, sizeof *node->redis);
    node->redis->node = node;
    memcpy(node->redis->id, node->id, sizeof node->id);
    LIST_INSERT_HEAD(&world->connections, node->redis, next);
    snprintf(run_id, sizeof run_id, "run%d", world->redis.run);
    host_store_up(node->host, run_id);
}

static void node_run(struct node *node)
{
    struct world *world = node->world;
    bool reachable = node->no_redis_ms <= world->now_ms;
    if (!node->host || node->frozen_ms > world->now_ms)
        return;
    for (struct packet *packet;
         reachable && node->redis && (packet = pipe_pop(world, &node->redis->replies));
         packet_free(packet))
        node_reads(node, &packet->bytes);

    if (!node->redis && reachable && world->redis.down_ms <= world->now_ms && one_in(world, 5))
        connect_node(node);
    else if (node->redis &&
             ((node->redis->dropped && reachable) ||
              (node->redis->unanswered && world->now_ms - node->redis->progress_ms > PATIENCE_MS)))
        connection_drop(node);
}

void connections_run(struct world *world)
{
    struct connection *connection, *following;
    LIST_FOREACH_SAFE (connection, &world->connections, next, following) {
        bool in_use = connection->node->redis == connection;
        if (world->redis.down_ms > world->now_ms)
            connection->dropped = true;
        if (world->redis.down_ms > world->now_ms || (connection->dropped && in_use))
            pipe_truncate(&connection->requests, 0);
        for (struct packet *packet; connection->node->no_redis_ms <= world->now_ms &&
                                    (packet = pipe_pop(world, &connection->requests));
             packet_free(packet))
            redis_reads(world, connection, &packet->bytes);

        if (!in_use && STAILQ_EMPTY(&connection->requests)) {
            pipe_truncate(&connection->replies, 0);
            LIST_REMOVE(connection, next);
            free(connection);
        }
    }
    for (int i = 0; i < NODES; i++)
        node_run(&world->nodes[i]);
}
