/* Nodes and gateways: starting them, giving them their turns, and killing them. */
#include "common/mem.h"
#include "tests/sim/ledger.h"
#include "tests/sim/world.h"

#include <assert.h>
#include <stdio.h>

struct queued_job {
    struct job *job;
    struct ticket ticket;
};

/* No two machines agree on the time. */
static int64_t node_now_us(void *context)
{
    const struct sim_node *node = context;
    return 1000 * (node->world->now_ms + 1000003 * (int64_t)node->incarnation);
}

static uint64_t node_random(void *node)
{
    return rng_next(&((struct sim_node *)node)->world->rng);
}

static bool node_work(void *context, struct job *job, struct ticket ticket)
{
    struct sim_node *node = context;
    struct queued_job queued = {job, ticket};
    if (one_in(node->world, 20))
        return false;
    pipe_push(node->world, &node->jobs, xmemdup(&queued, sizeof queued), sizeof queued,
              latency_ms(node->world));
    return true;
}

bool node_is_done_for(const struct sim_node *node)
{
    return node->crashed || ledger_crashed;
}

/* As node/io/watchdog.c does. */
static void crash(struct sim_node *node)
{
    struct world *world = node->world;
    narrate(world, "node %s crashes in %s", node->id, node->attending.text);
    const struct model_room *room = model_room(world->redis.model, node->attending);
    if (room->faults >= 2)
        broke(world, CONTAINED, "%s crashed a third node", node->attending.text);
    if (connection_is_possible(node, shard_of(world, node->attending)))
        model_execute(world->redis.model, node->id,
                      &(struct store_request){STORE_BLAME, node->attending,
                                              .blame = {1, .id = room->blame_count}});
    node->crashed = true;
    faults_note(world, world->now_ms + 2 * LEASE_MS);
}

static void node_attend(void *context, const struct code *room)
{
    struct sim_node *node = context;
    assert(!room != !*node->attending.text);
    if (ledger_crashed && !node->crashed)
        crash(node);
    ledger_crashed = false;
    node->attending = room ? *room : (struct code){0};
}

static int node_shard_of(void *node, struct code room)
{
    return ((struct sim_node *)node)->owners[slot_of(room)];
}

static void node_start(struct sim_node *node)
{
    struct world *world = node->world;
    node->incarnation = ++world->started;
    memcpy(node->owners, world->redis.owners, sizeof node->owners);
    snprintf(node->id, sizeof node->id, "%c%d", 'a' + (int)(node - world->nodes),
             node->incarnation);
    narrate(world, "node %s starts", node->id);
    /* To some nodes, a room with two players is large, or busy. */
    bool strict = one_in(world, 2);
    struct host_config config = {node->id,
                                 node->id,
                                 LEASE_MS,
                                 ROOM_TTL_MS,
                                 .large_room_bytes = one_in(world, 2) ? 700 : 1 << 20,
                                 .slow_room_bytes = one_in(world, 2) ? 600 : 1 << 20,
                                 .share_us = strict ? 0 : 1000,
                                 .window_frames = strict ? 3 : 200,
                                 .rooms_max = 1000};
    struct host_io io = {node,
                         node_now_us,
                         node_random,
                         connection_send,
                         link_send_to_gateway,
                         link_close_at_node,
                         node_work,
                         node_attend,
                         node_shard_of,
                         NULL};
    node->host = host_new(&config, &world->rules, &io);
}

void node_kill(struct sim_node *node, int64_t for_ms)
{
    struct world *world = node->world;
    if (!node->host)
        return;
    world->outcome.adoptions += host_stats(node->host)->adoptions;
    world->outcome.fenced_writes += host_stats(node->host)->fenced_writes;
    world->outcome.set_aside += host_stats(node->host)->set_aside;
    links_abandon(world, node, NULL);
    for (int shard = 0; shard < SHARDS; shard++)
        connection_drop(node, shard);
    pipe_truncate(&node->failures, 0);
    const struct packet *packet;
    STAILQ_FOREACH (packet, &node->jobs, next) {
        struct job *job = ((struct queued_job *)packet->bytes)->job;
        job->destroy(job);
    }
    pipe_truncate(&node->jobs, 0);
    host_free(node->host);
    node->host = NULL;
    node->crashed = false;
    node->dead_ms = world->now_ms + for_ms;
    node->frozen_ms = 0;
}

static void node_run(struct sim_node *node)
{
    struct world *world = node->world;
    if (!node->host && node->dead_ms <= world->now_ms)
        node_start(node);
    if (!node->host || node->frozen_ms > world->now_ms)
        return;
    for (struct packet *packet; (packet = pipe_pop(world, &node->jobs)); packet_free(packet)) {
        const struct queued_job *queued = (struct queued_job *)packet->bytes;
        queued->job->run(queued->job);
        host_job_done(node->host, queued->job, queued->ticket);
    }
    host_store_may_evict(node->host, world->redis.may_evict);
    host_tick_us(node->host);
    if (host_has_left(node->host) || node->crashed)
        node_kill(node, between(world, 0, 2 * LEASE_MS));
}

static int64_t gateway_now_ms(void *gateway)
{
    return ((struct sim_gateway *)gateway)->world->now_ms;
}

static void gateway_random(void *gateway, void *bytes, size_t length)
{
    for (uint8_t *byte = bytes; length--; byte++)
        *byte = (uint8_t)rng_next(&((struct sim_gateway *)gateway)->world->rng);
}

void gateway_kill(struct sim_gateway *gateway, int64_t for_ms)
{
    struct world *world = gateway->world;
    if (!gateway->router)
        return;
    for (int i = 0; i < CLIENTS; i++)
        if (world->clients[i].gateway == gateway)
            client_lose_socket(&world->clients[i], false);
    links_abandon(world, NULL, gateway);
    router_free(gateway->router);
    gateway->router = NULL;
    gateway->dead_ms = world->now_ms + for_ms;
    gateway->frozen_ms = 0;
}

/* A node's address is its place in the world, and its key is its id. */
static void list_nodes(struct sim_gateway *gateway)
{
    static struct model_node leased[MODEL_NODES_MAX];
    static struct listing nodes[MODEL_NODES_MAX];
    size_t count;
    if (!shards_list_nodes(gateway->world, leased, &count))
        return;
    for (size_t i = 0; i < count; i++) {
        nodes[i].lease = (struct node_lease){.address.port = leased[i].id[0] - 'a',
                                             .rooms = leased[i].lease.rooms,
                                             .rooms_max = 1000,
                                             .draining = leased[i].lease.draining,
                                             .kind = 1,
                                             .settled = leased[i].lease.settled};
        memcpy(nodes[i].id, leased[i].id, NODE_ID_SIZE);
        memcpy(nodes[i].lease.key, leased[i].id, NODE_ID_SIZE);
    }
    router_list_nodes(gateway->router, nodes, count);
}

/* As gateway/takeover.c does. */
static void suspect_node(void *context, const struct listing *listing)
{
    struct sim_gateway *gateway = context;
    struct world *world = gateway->world;
    for (int i = 0; i < world->redis.shard_count && gateway->no_redis_ms <= world->now_ms; i++) {
        struct shard *shard = &world->redis.shards[i];
        if (!shard_answers(world, shard) || connection_is_open(world, i, listing->id))
            continue;
        narrate(world, "node %s is taken for dead on shard %d", listing->id, i);
        model_execute(shard->leases, listing->id, &(struct store_request){.op = STORE_RESIGN});
    }
}

static void gateway_run(struct sim_gateway *gateway)
{
    struct world *world = gateway->world;
    struct router_io io = {
        gateway,           gateway_now_ms,        gateway_random,         link_open,
        link_send_to_node, link_close_at_gateway, .suspect = suspect_node};
    if (!gateway->router && gateway->dead_ms <= world->now_ms) {
        gateway->router = router_new(LEASE_MS, &io);
        router_ask_for_results(gateway->router, world->has_api ? RESULTS_KEEP_MS : 0);
    }
    if (!gateway->router || gateway->frozen_ms > world->now_ms)
        return;
    if (world->now_ms %
        (router_is_waiting(gateway->router) ? ROUTER_TICK_MS : LEASE_MS / LINK_BEATS_PER_LEASE))
        return;
    if (gateway->no_redis_ms <= world->now_ms)
        list_nodes(gateway);
    router_tick(gateway->router);
}

void processes_run(struct world *world)
{
    for (int i = 0; i < NODES; i++)
        node_run(&world->nodes[i]);
    for (int i = 0; i < GATEWAYS; i++)
        gateway_run(&world->gateways[i]);
}
