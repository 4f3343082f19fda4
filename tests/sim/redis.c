/* What node/io/store.c and store.lua do with the real Redis, done with arrays. */
#include "common/mem.h"
#include "node/host/room_lease.h"
#include "tests/sim/world.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FENCING = true }; /* a mutant turns it off */

static struct store_reply say(enum store_result result)
{
    return (struct store_reply){result, .text = ""};
}

static void trim_log(struct record *record, size_t kept)
{
    while (record->log_length > kept)
        free((char *)record->log[--record->log_length].text);
}

static void delete_keys(struct record *record)
{
    record->lease.length = 0;
    trim_log(record, 0);
}

struct record *redis_record(struct world *world, struct code code)
{
    struct record *record;
    LIST_FOREACH (record, &world->redis.records, next)
        if (code_number(record->code) == code_number(code))
            break;
    if (!record) {
        record = xcalloc(1, sizeof *record);
        record->code = code;
        LIST_INSERT_HEAD(&world->redis.records, record, next);
    }
    if (record->expires_ms <= world->now_ms)
        delete_keys(record);
    return record;
}

/* As MINID does. */
static void drop_before(struct record *record, int64_t epoch, int64_t index)
{
    size_t count = 0;
    for (; count < record->log_length &&
           (record->log[count].epoch < epoch || record->log[count].index < index);
         count++)
        free((char *)record->log[count].text);
    record->log_length -= count;
    if (count)
        memmove(record->log, record->log + count, record->log_length * sizeof *record->log);
}

static void add_entry(struct world *world, struct record *record, struct log_entry entry)
{
    entry.text = xmemdup(entry.text, entry.length);
    record->log = xrealloc(record->log, record->log_length + 1, sizeof entry);
    record->log[record->log_length++] = entry;
    check_write(world, record, &entry);
}

static const struct log_entry *last_entry(const struct record *record)
{
    return record->log_length ? &record->log[record->log_length - 1] : NULL;
}

static bool has_reached(const struct record *record, const struct store_request *request)
{
    const struct log_entry *last = last_entry(record);
    return last && (last->epoch > request->epoch ||
                    (last->epoch == request->epoch && last->index >= request->index));
}

static void set_life(struct world *world, struct record *record, int64_t ttl_ms)
{
    if (ttl_ms >= 0)
        record->expires_ms = ttl_ms ? world->now_ms + ttl_ms : NEVER;
    check_keys(world, record);
}

static void write_lease(struct world *world, struct record *record, const char *holder,
                        int64_t turn, const struct store_request *request)
{
    record->lease.length = 0;
    buf_printf(&record->lease, "%s %" PRId64 " %" PRId64 " %s", holder, request->epoch, turn,
               request->terms);
    set_life(world, record, request->ttl_ms);
}

static struct store_reply claim(struct world *world, struct record *record, const char *node,
                                struct store_request request)
{
    const char *lease = buf_text(&record->lease);
    if (strcmp(lease, request.text) != 0)
        return (struct store_reply){STORE_HELD, lease, .length = record->lease.length};
    if (!record->log_length && !request.flag)
        return say(STORE_MISSING);

    int64_t last = record->log_length ? last_entry(record)->epoch : 0;
    request.epoch = world->now_ms > last ? world->now_ms : last + 1;
    write_lease(world, record, node, 0, &request);
    add_entry(world, record, (struct log_entry){request.epoch, 0, LOG_CLAIM, node, strlen(node)});
    return (struct store_reply){STORE_OK, "", 0, request.epoch, record->log, record->log_length};
}

static struct store_reply append(struct world *world, struct record *record,
                                 const struct store_request *request)
{
    if (!record->log_length || (FENCING && has_reached(record, request)))
        return say(STORE_FENCED);
    if (request->number)
        drop_before(record, request->epoch, request->number);
    add_entry(world, record,
              (struct log_entry){request->epoch, request->index, request->kind, request->text,
                                 request->length});
    return say(STORE_OK);
}

static struct store_reply pass_lease(struct world *world, struct record *record, const char *node,
                                     const char *holder, const struct store_request *request)
{
    struct room_lease lease = room_lease_read(buf_text(&record->lease));
    if (!record->log_length || strcmp(lease.node, node) != 0 || lease.epoch != request->epoch)
        return say(STORE_FENCED);
    int64_t turn = strtoll(strchr(record->lease.data + strlen(node) + 1, ' '), NULL, 10);
    write_lease(world, record, holder, turn, request);
    return say(STORE_OK);
}

static bool may_overwrite(struct record *record, const struct store_request *request)
{
    struct room_lease lease = room_lease_read(buf_text(&record->lease));
    bool taken = lease.epoch > request->epoch ||
                 (lease.epoch == request->epoch && lease.kind == LEASE_CLOSED) ||
                 (record->log_length && last_entry(record)->epoch > request->epoch);
    return !(FENCING && taken) && (record->log_length || request->flag);
}

static struct store_reply restore(struct world *world, struct record *record, const char *node,
                                  const struct store_request *request)
{
    if (!may_overwrite(record, request))
        return say(STORE_FENCED);
    if (FENCING && has_reached(record, request))
        return say(STORE_FAILED);
    trim_log(record, 0);
    add_entry(world, record,
              (struct log_entry){request->epoch, request->index, LOG_SNAPSHOT, request->text,
                                 request->length});
    write_lease(world, record, node, request->index, request);
    return say(STORE_OK);
}

static struct store_reply close_room(struct world *world, struct record *record,
                                     const struct store_request *request)
{
    struct room_lease lease = room_lease_read(buf_text(&record->lease));
    if (lease.kind == LEASE_CLOSED && lease.epoch == request->epoch)
        return say(STORE_OK);
    if (!may_overwrite(record, request))
        return say(STORE_FENCED);
    delete_keys(record);
    if (request->length)
        buf_printf(&record->lease, "closed %" PRId64 " %s", request->epoch, request->text);
    set_life(world, record, request->ttl_ms);
    return say(STORE_OK);
}

static int64_t *node_lease(struct world *world, const char *id, struct listing **listing)
{
    struct redis *redis = &world->redis;
    int at = 0;
    while (at < redis->node_count && strcmp(redis->nodes[at].listing.id, id) != 0)
        at++;
    assert(at < (int)COUNT_OF(redis->nodes));
    redis->node_count += at == redis->node_count;
    *listing = &redis->nodes[at].listing;
    snprintf((*listing)->id, NODE_ID_SIZE, "%s", id);
    return &redis->nodes[at].expires_ms;
}

static struct store_reply about_node(struct world *world, const char *id,
                                     const struct store_request *request)
{
    struct listing *listing;
    int64_t *expires_ms =
        node_lease(world, request->op == STORE_PROBE ? request->text : id, &listing);
    bool held = *expires_ms > world->now_ms;
    if (request->op != STORE_PROBE) {
        *expires_ms = world->now_ms + request->ttl_ms;
        listing->lease = (struct node_lease){
            .address.port = id[0] - 'a', .rooms = request->number, .draining = request->flag};
        snprintf(listing->lease.key, LINK_KEY_SIZE, "%s", id);
    }
    return say(held ? STORE_OK : STORE_MISSING);
}

size_t redis_list_nodes(struct world *world, struct listing *out)
{
    size_t count = 0;
    for (int i = 0; i < world->redis.node_count; i++)
        if (world->redis.nodes[i].expires_ms > world->now_ms)
            out[count++] = world->redis.nodes[i].listing;
    return count;
}

static struct store_reply pair(struct world *world, const struct store_request *request)
{
    struct redis *redis = &world->redis;
    if (redis->pool_expires_ms <= world->now_ms ||
        code_number(redis->pool) == code_number(request->code)) {
        redis->pool = request->code;
        redis->pool_expires_ms = world->now_ms + request->ttl_ms;
        return say(STORE_OK);
    }
    if (request->flag)
        redis->pool_expires_ms = 0;
    return (struct store_reply){STORE_HELD, redis->pool.text, .length = CODE_LENGTH};
}

static struct store_reply about_room(struct world *world, const char *node,
                                     const struct store_request *request)
{
    struct record *record = redis_record(world, request->code);
    switch (request->op) {
    case STORE_CLAIM:
        return claim(world, record, node, *request);
    case STORE_APPEND:
        return append(world, record, request);
    case STORE_TOUCH:
        return pass_lease(world, record, node, node, request);
    case STORE_RELEASE:
        return pass_lease(world, record, node, "-", request);
    case STORE_SET_ASIDE:
        return pass_lease(world, record, node, "aside", request);
    case STORE_RESTORE:
        return restore(world, record, node, request);
    default:
        return close_room(world, record, request);
    }
}

struct store_reply redis_execute(struct world *world, const char *node,
                                 const struct store_request *request)
{
    /* A Redis that is nearly full refuses one write and takes the next. */
    bool writes = request->op != STORE_PROBE && request->op != STORE_SWEEP;
    if (writes && world->redis.refusing_ms > world->now_ms && !one_in(world, 3))
        return say(STORE_FAILED);
    if (request->op <= STORE_PROBE)
        return about_node(world, node, request);
    if (request->op <= STORE_CLOSE)
        return about_room(world, node, request);
    /* The ledger game is in none of the lists. */
    return request->op == STORE_PAIR ? pair(world, request) : say(STORE_OK);
}

void redis_lose_data(struct world *world, bool all)
{
    struct record *record;
    LIST_FOREACH (record, &world->redis.records, next) {
        size_t kept = record->log_length;
        while (kept && record->log[kept - 1].kind == LOG_ENTRY && !one_in(world, 8))
            kept--;
        trim_log(record, kept);
        if (all)
            delete_keys(record);
    }
    for (int i = 0; all && i < world->redis.node_count; i++)
        world->redis.nodes[i].expires_ms = 0;
    world->redis.pool_expires_ms = 0;
}

void redis_free_records(struct world *world)
{
    struct record *record, *following;
    LIST_FOREACH_SAFE (record, &world->redis.records, next, following) {
        delete_keys(record);
        room_free(record->shadow);
        buf_free(&record->lease);
        buf_free(&record->saved);
        free(record->log);
        free(record);
    }
}
