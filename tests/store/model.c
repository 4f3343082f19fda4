#include "tests/store/model.h"

#include "common/mem.h"
#include "common/minmax.h"

#include <assert.h>
#include <bsd/sys/queue.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LISTED_MAX = 64, POOLS_MAX = 8 };

struct stored_room {
    struct model_room room;
    LIST_ENTRY(stored_room) next;
};

struct code_set {
    struct code codes[LISTED_MAX];
    size_t count;
    int64_t expires_ms;
};

struct model {
    const int64_t *now_ms;
    struct model_observer observer;
    LIST_HEAD(, stored_room) rooms;
    struct leased_node {
        struct model_node node;
        int64_t expires_ms;
    } nodes[MODEL_NODES_MAX];
    size_t node_count;
    struct code_set persistent, unattended;
    struct pool {
        char name[64];
        struct code waiting;
        int64_t expires_ms;
        int places;
    } pools[POOLS_MAX];
    struct published {
        struct result_id id;
        int64_t expires_ms;
    } * results;
    size_t result_count;
    char lease_from_log[NODE_ID_SIZE + 24];
};

static void cut_log(struct model_room *room, size_t kept)
{
    while (room->log_length > kept)
        free((char *)room->log[--room->log_length].text);
}

static void delete_keys(struct model_room *room)
{
    room->lease.length = 0;
    cut_log(room, 0);
}

struct model_room *model_room(struct model *model, struct code code)
{
    struct stored_room *stored;
    LIST_FOREACH (stored, &model->rooms, next)
        if (code_number(stored->room.code) == code_number(code))
            break;
    if (!stored) {
        stored = xcalloc(1, sizeof *stored);
        stored->room.code = code;
        LIST_INSERT_HEAD(&model->rooms, stored, next);
    }
    if (stored->room.expires_ms <= *model->now_ms)
        delete_keys(&stored->room);
    return &stored->room;
}

static bool is_before(const struct log_entry *entry, int64_t epoch, int64_t index)
{
    return entry->epoch < epoch || (entry->epoch == epoch && entry->index < index);
}

/* As MINID does. */
static void drop_before(struct model_room *room, int64_t epoch, int64_t index)
{
    size_t count = 0;
    for (; count < room->log_length && is_before(&room->log[count], epoch, index); count++)
        free((char *)room->log[count].text);
    room->log_length -= count;
    if (count)
        memmove(room->log, room->log + count, room->log_length * sizeof *room->log);
}

static void add_entry(struct model *model, struct model_room *room, struct log_entry entry)
{
    entry.text = xmemdup(entry.text, entry.length);
    room->log = xrealloc(room->log, room->log_length + 1, sizeof entry);
    room->log[room->log_length++] = entry;
    if (model->observer.appended)
        model->observer.appended(model->observer.context, room, &entry);
}

static int64_t log_epoch(const struct model_room *room)
{
    return room->log_length ? room->log[room->log_length - 1].epoch : 0;
}

static bool has_reached(const struct model_room *room, int64_t epoch, int64_t index)
{
    return room->log_length && !is_before(&room->log[room->log_length - 1], epoch, index);
}

static void set_life(struct model *model, struct model_room *room, int64_t ttl_ms)
{
    if (ttl_ms != TTL_UNCHANGED)
        room->expires_ms = ttl_ms == TTL_FOR_EVER ? NEVER : *model->now_ms + ttl_ms;
    if (model->observer.expiry_set)
        model->observer.expiry_set(model->observer.context, room);
}

static void write_lease(struct model *model, struct model_room *room, const char *holder,
                        int64_t revision, const struct store_lease *lease)
{
    room->lease.length = 0;
    buf_printf(&room->lease, "%s %" PRId64 " %" PRId64 " %s", holder, lease->epoch, revision,
               lease_terms_write(&lease->terms).text);
    set_life(model, room, lease->ttl_ms);
}

static void sign(struct model_room *room, const char *node)
{
    snprintf(room->writer, sizeof room->writer, "%s", node);
}

static const char *lease_or_writer(struct model *model, struct model_room *room)
{
    if (room->lease.length || !room->log_length)
        return buf_text(&room->lease);
    snprintf(model->lease_from_log, sizeof model->lease_from_log, "%s %" PRId64, room->writer,
             log_epoch(room));
    return model->lease_from_log;
}

static enum store_result claim(struct model *model, struct model_room *room, const char *node,
                               const struct store_claim *request, struct store_reply *reply)
{
    reply->lease = lease_or_writer(model, room);
    if (strcmp(reply->lease, request->expected) != 0)
        return STORE_TAKEN;
    if (room->faults >= FAULTS_MAX && room->undecided_ms > *model->now_ms)
        return STORE_UNDECIDED;
    if (!room->log_length && !request->may_create)
        return STORE_MISSING;

    int64_t last = max_of(log_epoch(room), room_lease_read(reply->lease).epoch);
    struct store_lease lease = {max_of(*model->now_ms, last + 1), request->terms,
                                .ttl_ms = request->ttl_ms};
    if (room->log_length && room->expires_ms > *model->now_ms + lease.ttl_ms)
        lease.ttl_ms = TTL_UNCHANGED;
    write_lease(model, room, node, 0, &lease);
    sign(room, node);
    add_entry(model, room, (struct log_entry){lease.epoch, 0, LOG_CLAIM, node, strlen(node)});
    reply->log = (struct store_log){lease.epoch, room->log,
                                    request->without_log ? 0 : room->log_length, room->faults};
    return STORE_OK;
}

static struct store_log read_page(const struct model_room *room, const struct store_read *request)
{
    struct store_log page = {.entries = room->log, .count = room->log_length};
    for (; page.count && is_before(page.entries, request->epoch, request->index + 1); page.count--)
        page.entries++;
    page.count = min_of((int64_t)page.count, request->count);
    return page;
}

static enum store_result append(struct model *model, struct model_room *room, const char *node,
                                const struct store_append *request)
{
    const struct log_entry *entry = &request->entry;
    if (!room->log_length || has_reached(room, entry->epoch, entry->index))
        return STORE_FENCED;
    if (request->trim_before) {
        drop_before(room, entry->epoch, request->trim_before);
        sign(room, node);
    }
    add_entry(model, room, *entry);
    return STORE_OK;
}

static enum store_result pass_lease(struct model *model, struct model_room *room, const char *node,
                                    const char *holder, const struct store_lease *request)
{
    struct room_lease lease = room_lease_read(buf_text(&room->lease));
    if (!room->log_length || strcmp(lease.node, node) != 0 || lease.epoch != request->epoch)
        return STORE_FENCED;
    int64_t revision = strtoll(strchr(room->lease.data + strlen(node) + 1, ' '), NULL, 10);
    write_lease(model, room, holder, revision, request);
    return STORE_OK;
}

static bool may_overwrite(struct model_room *room, const struct store_overwrite *request)
{
    struct room_lease lease = room_lease_read(buf_text(&room->lease));
    int64_t epoch = request->lease.epoch;
    bool superseded = lease.epoch > epoch || log_epoch(room) > epoch;
    bool closed = lease.epoch == epoch && lease.kind == ROOM_LEASE_CLOSED;
    return !superseded && !closed && (room->log_length || request->may_create);
}

static enum store_result restore(struct model *model, struct model_room *room, const char *node,
                                 const struct store_overwrite *request)
{
    if (!may_overwrite(room, request))
        return STORE_FENCED;
    if (has_reached(room, request->lease.epoch, request->index))
        return STORE_FAILED;
    cut_log(room, 0);
    sign(room, node);
    add_entry(model, room,
              (struct log_entry){request->lease.epoch, request->index, LOG_SNAPSHOT,
                                 request->snapshot, strlen(request->snapshot)});
    write_lease(model, room, node, request->index, &request->lease);
    return STORE_OK;
}

static void blame(struct model *model, struct model_room *room, const struct store_request *request)
{
    for (size_t i = 0; i < room->blame_count && i < COUNT_OF(room->blames); i++)
        if (room->blames[i] == request->blame.id)
            return;
    room->blames[room->blame_count++ % COUNT_OF(room->blames)] = request->blame.id;
    room->faults = max_of(0, room->faults + request->blame.change);
    room->undecided_ms = *model->now_ms + request->blame.undecided_ms;
}

static enum store_result close_room(struct model *model, struct model_room *room,
                                    const struct store_overwrite *request)
{
    struct room_lease lease = room_lease_read(buf_text(&room->lease));
    if (lease.kind == ROOM_LEASE_CLOSED && lease.epoch == request->lease.epoch &&
        strcmp(lease.snapshot, request->snapshot) == 0)
        return STORE_OK;
    if (!may_overwrite(room, request))
        return STORE_FENCED;
    delete_keys(room);
    if (*request->snapshot)
        buf_printf(&room->lease, "closed %" PRId64 " %s", request->lease.epoch, request->snapshot);
    set_life(model, room, request->lease.ttl_ms);
    return STORE_OK;
}

static struct leased_node *node_named(struct model *model, const char *id)
{
    size_t at = 0;
    while (at < model->node_count && strcmp(model->nodes[at].node.id, id) != 0)
        at++;
    assert(at < MODEL_NODES_MAX);
    model->node_count += at == model->node_count;
    snprintf(model->nodes[at].node.id, NODE_ID_SIZE, "%s", id);
    return &model->nodes[at];
}

static enum store_result probe(struct model *model, const char *id)
{
    return node_named(model, id)->expires_ms > *model->now_ms ? STORE_OK : STORE_MISSING;
}

static enum store_result renew(struct model *model, const char *id, const struct store_renew *lease)
{
    enum store_result result = probe(model, id);
    node_named(model, id)->node.lease = *lease;
    node_named(model, id)->expires_ms = *model->now_ms + lease->ttl_ms;
    return result;
}

size_t model_list_nodes(const struct model *model, struct model_node out[MODEL_NODES_MAX])
{
    size_t count = 0;
    for (size_t i = 0; i < model->node_count; i++)
        if (model->nodes[i].expires_ms > *model->now_ms)
            out[count++] = model->nodes[i].node;
    return count;
}

static void set_remove(struct code_set *set, struct code code)
{
    for (size_t i = 0; i < set->count; i++)
        if (code_number(set->codes[i]) == code_number(code))
            set->codes[i] = set->codes[--set->count];
}

static enum store_result set_add(struct code_set *set, struct code code, int64_t limit)
{
    size_t before = set->count;
    set_remove(set, code);
    if (set->count == before && (int64_t)set->count >= limit)
        return STORE_FULL;
    assert(set->count < LISTED_MAX);
    set->codes[set->count++] = code;
    return STORE_OK;
}

static enum store_result pair(struct model *model, const struct store_pair *request,
                              struct store_reply *reply)
{
    struct pool *pool = model->pools;
    while (*pool->name && strcmp(pool->name, request->pool) != 0)
        pool++;
    assert(pool + 1 < model->pools + POOLS_MAX);
    snprintf(pool->name, sizeof pool->name, "%s", request->pool);

    if (pool->expires_ms <= *model->now_ms ||
        code_number(pool->waiting) == code_number(reply->code)) {
        pool->waiting = reply->code;
        pool->places = request->places;
        pool->expires_ms = *model->now_ms + request->ttl_ms;
        return STORE_OK;
    }
    if (request->take && --pool->places < 1)
        pool->expires_ms = 0;
    reply->partner = pool->waiting;
    return STORE_TAKEN;
}

static struct published *find_result(const struct model *model, const char *id)
{
    for (size_t i = 0; i < model->result_count; i++)
        if (model->results[i].expires_ms > *model->now_ms &&
            strcmp(model->results[i].id.text, id) == 0)
            return &model->results[i];
    return NULL;
}

bool model_has_result(const struct model *model, const char *id)
{
    return find_result(model, id);
}

static void publish(struct model *model, const struct store_publish *request)
{
    struct published *known = find_result(model, request->id);
    if (!known) {
        model->results = xrealloc(model->results, model->result_count + 1, sizeof *known);
        known = &model->results[model->result_count++];
        *known = (struct published){0};
        snprintf(known->id.text, sizeof known->id.text, "%s", request->id);
    }
    known->expires_ms = max_of(known->expires_ms, *model->now_ms + request->remember_ms);
}

static enum store_result execute(struct model *model, const char *node,
                                 const struct store_request *request, struct store_reply *reply)
{
    struct model_room *room =
        store_op_is_on_room(request->op) ? model_room(model, request->code) : NULL;
    struct code_set *unattended = &model->unattended;
    if (unattended->expires_ms <= *model->now_ms)
        unattended->count = 0;

    switch (request->op) {
    case STORE_RENEW:
        return renew(model, node, &request->renew);
    case STORE_RESIGN:
        node_named(model, node)->expires_ms = 0;
        break;
    case STORE_PROBE:
        return probe(model, request->probe.node);
    case STORE_CLAIM:
        return claim(model, room, node, &request->claim, reply);
    case STORE_READ:
        reply->log = read_page(room, &request->read);
        break;
    case STORE_APPEND:
        return append(model, room, node, &request->append);
    case STORE_TOUCH:
        return pass_lease(model, room, node, node, &request->lease);
    case STORE_RELEASE:
        return pass_lease(model, room, node, *request->lease.heir ? request->lease.heir : "-",
                          &request->lease);
    case STORE_SET_ASIDE:
        return pass_lease(model, room, node, "aside", &request->lease);
    case STORE_RESTORE:
        return restore(model, room, node, &request->overwrite);
    case STORE_CLOSE:
        return close_room(model, room, &request->overwrite);
    case STORE_BLAME:
        blame(model, room, request);
        break;
    case STORE_ADVERTISE:
    case STORE_ADD_ASIDE: /* which no request reads */
        break;
    case STORE_ADD_PERSISTENT:
        return set_add(&model->persistent, request->code, request->persistent.limit);
    case STORE_REMOVE_PERSISTENT:
        set_remove(&model->persistent, request->code);
        break;
    case STORE_ADD_UNATTENDED:
        unattended->expires_ms =
            max_of(unattended->expires_ms, *model->now_ms + request->unattended.ttl_ms);
        return set_add(unattended, request->code, INT64_MAX);
    case STORE_REMOVE_UNATTENDED:
        set_remove(unattended, request->code);
        break;
    case STORE_SWEEP:
        reply->swept = (struct store_codes){unattended->codes, unattended->count};
        break;
    case STORE_PUBLISH:
        publish(model, &request->publish);
        break;
    case STORE_PAIR:
        return pair(model, &request->pair, reply);
    }
    return STORE_OK;
}

struct store_reply model_execute(struct model *model, const char *node,
                                 const struct store_request *request)
{
    struct store_reply reply = {request->op, request->code, .ticket = request->ticket};
    reply.result = execute(model, node, request, &reply);
    if (reply.result == STORE_FAILED)
        reply.why = "ERR";
    return reply;
}

void model_delete_room(struct model *model, struct code code)
{
    delete_keys(model_room(model, code));
}

void model_delete_lease(struct model *model, struct code code)
{
    model_room(model, code)->lease.length = 0;
}

void model_flush(struct model *model)
{
    struct stored_room *stored;
    LIST_FOREACH (stored, &model->rooms, next) {
        delete_keys(&stored->room);
        stored->room.faults = 0;
        stored->room.blame_count = 0;
    }
    for (size_t i = 0; i < model->node_count; i++)
        model->nodes[i].expires_ms = 0;
    model->persistent.count = model->unattended.count = model->result_count = 0;
    memset(model->pools, 0, sizeof model->pools);
}

void model_lose_entries(struct model_room *room, struct rng *rng)
{
    size_t kept = room->log_length;
    while (kept && room->log[kept - 1].kind == LOG_ENTRY && rng_below(rng, 8))
        kept--;
    cut_log(room, kept);
}

void model_fall_behind(struct model *model, struct rng *rng)
{
    struct stored_room *stored;
    LIST_FOREACH (stored, &model->rooms, next)
        model_lose_entries(&stored->room, rng);
    while (model->result_count && rng_below(rng, 2))
        model->result_count--;
    memset(model->pools, 0, sizeof model->pools);
}

struct model *model_new(const int64_t *now_ms, struct model_observer observer)
{
    struct model *model = xcalloc(1, sizeof *model);
    model->now_ms = now_ms;
    model->observer = observer;
    return model;
}

void model_free(struct model *model)
{
    struct stored_room *stored, *following;
    LIST_FOREACH_SAFE (stored, &model->rooms, next, following) {
        delete_keys(&stored->room);
        buf_free(&stored->room.lease);
        free(stored->room.log);
        free(stored);
    }
    free(model->results);
    free(model);
}
