#include "node/store/redis_store.h"

#include "common/digits.h"
#include "common/keys.h"
#include "common/mem.h"
#include "node/store/marks.h"
#include "node/store/script.h"
#include "node/store/spool.h"
#include "node/store/stream.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum { WORDS_MAX = 16 };

/* A request in flight, holding the part of its reply that is known already. */
struct call {
    struct redis_store *store;
    struct store_reply reply;
    int64_t epoch;         /* of an overwrite */
    bool superseded;       /* the room's lease had a later epoch just before it */
    struct key *lease_key; /* of a renewal; owned */
    STAILQ_ENTRY(call) next;
};

struct redis_store {
    struct loop *loop;
    const struct program *program;
    struct redis *redis;
    struct marks *marks;
    struct spool *spool;
    struct redis_store_events events;
    struct node_lease lease;
    bool finds_address, closing;
    char sweep_cursor[24];
    struct key lease_keys[SHARDS_MAX]; /* at which each shard last confirmed a renewal */

    STAILQ_HEAD(, call) lost; /* each is FAILED once its shard's loss has been reported */
    struct chore fail_lost;
};

static struct digits entry_id(int64_t epoch, int64_t index)
{
    struct digits id = digits_of(epoch), tail = digits_of(index);
    stpcpy(stpcpy(id.text + strlen(id.text), "-"), tail.text);
    return id;
}

/* Replies. Each callback ends in `answer`, and is given NULL if the connection was lost. */

static bool is_on_own_lease(const struct call *call)
{
    return call->reply.op == STORE_RENEW || call->reply.op == STORE_RESIGN;
}

/* That of the lease, or else that of the room, though the request may be for a key elsewhere. */
static int shard_of(const struct call *call)
{
    return is_on_own_lease(call) ? call->reply.ticket.shard
                                 : redis_store_shard_of(call->store, call->reply.code);
}

static void fail_lost_calls(void *context)
{
    struct redis_store *store = context;
    for (struct call *call; (call = STAILQ_FIRST(&store->lost)); free(call)) {
        STAILQ_REMOVE_HEAD(&store->lost, next);
        call->reply.result = STORE_FAILED;
        call->reply.why = "its shard is away";
        if (!store->closing)
            store->events.replied(store->events.context, &call->reply);
    }
    loop_again(store->loop);
}

/* Frees the call. With one Redis, `down` answers for all that is lost. In a cluster the key may not
 * be on its room's shard, or no longer. */
static void answer(struct call *call, const redisReply *from, enum store_result result)
{
    struct redis_store *store = call->store;
    bool is_own = is_on_own_lease(call) || !redis_is_cluster(store->redis);
    free(call->lease_key);
    if (!from && !is_own && !store->closing) {
        STAILQ_INSERT_TAIL(&store->lost, call, next);
        loop_plan(store->loop, &store->fail_lost);
        return;
    }
    call->reply.result = result;
    if (redis_is_error(from, "") && result != STORE_FENCED) {
        call->reply.result = STORE_FAILED;
        call->reply.why = from->str;
    }
    if (from && (!is_own || marks_is_up(store->marks, shard_of(call))))
        store->events.replied(store->events.context, &call->reply);
    free(call);
}

static void on_done(void *call, const redisReply *from)
{
    answer(call, from, STORE_OK);
}

/* The lease has a new name when its shard has a new home, and then it is no loss that it is new. */
static void on_renewed(void *context, const redisReply *from)
{
    struct call *call = context;
    struct key *last = &call->store->lease_keys[shard_of(call)];
    bool renamed = *last->text && strcmp(last->text, call->lease_key->text) != 0;
    if (from && !redis_is_error(from, ""))
        *last = *call->lease_key;
    answer(call, from, renamed || (from && from->str) ? STORE_OK : STORE_MISSING);
}

static void on_probed(void *context, const redisReply *from)
{
    struct call *call = context;
    if (!from || from->integer)
        answer(call, from, STORE_OK);
    else if (redis_home_is_settled(call->store->redis, shard_of(call)))
        answer(call, from, STORE_MISSING);
    else
        answer(call, from, STORE_UNDECIDED);
}

static void on_xadd_reply(void *call, const redisReply *from)
{
    bool fenced = from && (from->type == REDIS_REPLY_NIL ||
                           (redis_is_error(from, "ERR") && strstr(from->str, "equal or smaller")));
    answer(call, from, fenced ? STORE_FENCED : STORE_OK);
}

static enum store_result result_named(const char *name)
{
    static const char *const names[] = {
        [STORE_OK] = "ok",           [STORE_TAKEN] = "taken",         [STORE_FULL] = "full",
        [STORE_MISSING] = "missing", [STORE_UNDECIDED] = "undecided", [STORE_FENCED] = "fenced",
        [STORE_DAMAGED] = "damaged",
    };
    enum store_result result = STORE_OK;
    while (result < STORE_FAILED && strcmp(name, names[result]) != 0)
        result++;
    return result;
}

/* The script answers {RESULT}, {'taken', TEXT} or, for a claim, {'ok', EPOCH, LOG, FAULTS}. */
static void on_script(void *context, const redisReply *from)
{
    struct call *call = context;
    struct store_reply *reply = &call->reply;
    struct log_entry *entries = NULL;
    size_t parts = from ? from->elements : 0;
    reply->why = "the script's answer cannot be read";
    if (parts == 4) {
        reply->log.faults = from->element[3]->integer;
        reply->log.epoch = strtoll(from->element[1]->str, NULL, 10);
        reply->log.entries = entries = stream_entries(from->element[2], &reply->log.count);
    } else if (parts == 2 && reply->op == STORE_CLAIM) {
        reply->lease = from->element[1]->str;
    } else if (parts == 2 && !code_parse(from->element[1]->str, &reply->partner)) {
        reply->partner = (struct code){0};
    }
    if (redis_is_error(from, "NOSCRIPT")) /* after SCRIPT FLUSH; the host retries any failure */
        redis_call_to(call->store->redis, redis_answering_shard(call->store->redis), NULL, NULL,
                      "SCRIPT", "LOAD", store_script);
    if (call->superseded && redis_is_error(from, "OOM"))
        answer(call, from, STORE_FENCED);
    else
        answer(call, from, parts ? result_named(from->element[0]->str) : STORE_FAILED);
    free(entries);
}

static void on_page(void *context, const redisReply *from)
{
    struct call *call = context;
    struct log_entry *entries = from ? stream_entries(from, &call->reply.log.count) : NULL;
    call->reply.log.entries = entries;
    answer(call, from, STORE_OK);
    free(entries);
}

static void on_swept(void *context, const redisReply *from)
{
    struct call *call = context;
    struct redis_store *store = call->store;
    struct code *codes = NULL;
    size_t count = 0;
    if (from && from->elements == 2) {
        const redisReply *members = from->element[1];
        snprintf(store->sweep_cursor, sizeof store->sweep_cursor, "%s", from->element[0]->str);
        codes = xcalloc(members->elements, sizeof *codes);
        for (size_t i = 0; i < members->elements; i++)
            count += code_parse(members->element[i]->str, &codes[count]);
    }
    call->reply.swept = (struct store_codes){codes, count};
    answer(call, from, STORE_OK);
    free(codes);
}

/* Requests. Each of these sends one command that answers `call`. */

static void send_words(struct call *call, redis_reply_fn *on_reply, int count,
                       const char *const *words, const size_t *lengths)
{
    if (!redis_send(call->store->redis, on_reply, call, count, words, lengths))
        answer(call, NULL, STORE_FAILED);
}

#define SEND(call, on_reply, ...)                                                                  \
    send_words(call, on_reply, COUNT_OF(((const char *[]){__VA_ARGS__})),                          \
               (const char *[]){__VA_ARGS__}, NULL)

/* Runs one of store.lua's `room_ops`, whose arguments follow the node's id. */
#define RUN_ON_ROOM(call, op, ...)                                                                 \
    SEND(call, on_script, "EVALSHA", marks_script_sha((call)->store->marks), "4",                  \
         room_key(call, "lease").text, room_key(call, "log").text, room_key(call, "faults").text,  \
         room_key(call, "undecided").text, op, (call)->store->program->id, __VA_ARGS__)

/* Runs one of its `list_ops`, whose arguments follow the room's code. */
#define RUN_ON_LIST(call, op, key, ...)                                                            \
    SEND(call, on_script, "EVALSHA", marks_script_sha((call)->store->marks), "1", (key).text, op,  \
         (call)->reply.code.text, __VA_ARGS__)

static struct key room_key(const struct call *call, const char *part)
{
    return key_room(call->store->program->prefix, call->reply.code, part);
}

static struct key list_key(const struct call *call, const char *name)
{
    return key_plain(call->store->program->prefix, name);
}

static struct key node_key(const struct call *call, const char *id)
{
    const struct redis_store *store = call->store;
    return redis_key_on(store->redis, shard_of(call), key_of(store->program->prefix, "node", id));
}

static struct key nodes_key(const struct call *call)
{
    return redis_key_on(call->store->redis, shard_of(call), list_key(call, "nodes"));
}

/* A pool's name holds a player's options, so the key holds only its game and a hash. Rooms that
 * wait keep offering themselves, so while the pool's shard is away they can meet on another. */
static struct key pool_key(const struct call *call, const char *pool)
{
    uint8_t hash[16];
    char hex[17], name[64];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)pool, strlen(pool), NULL, 0);
    snprintf(name, sizeof name, "%.*s:%s", (int)strcspn(pool, " "), pool,
             sodium_bin2hex(hex, sizeof hex, hash, sizeof hex / 2));
    const struct redis *redis = call->store->redis;
    struct key key = key_of(call->store->program->prefix, "quick", name);
    bool is_there = redis_shard_is_sound(redis, redis_shard_of(redis, key.text));
    return is_there ? key : redis_key_on(redis, redis_any_shard(redis), key);
}

static void recheck_mark(const struct call *call)
{
    marks_recheck(call->store->marks, shard_of(call));
}

/* The list of nodes is only a way to find leases: a gateway removes any member that has none. */
static void renew(struct call *call, const struct store_renew *request)
{
    struct redis_store *store = call->store;
    struct key nodes = nodes_key(call), own = node_key(call, store->program->id);
    struct digits ttl = digits_of(request->ttl_ms);
    struct buf lease = {0};
    store->lease.link_version = LINK_VERSION;
    store->lease.period_ms = request->ttl_ms;
    store->lease.connection = marks_connection(store->marks, shard_of(call));
    store->lease.rooms = request->rooms;
    store->lease.draining = request->draining;
    store->lease.settled = request->settled;
    node_lease_write(&lease, &store->lease);
    recheck_mark(call);
    call->lease_key = xmemdup(&own, sizeof own);
    SEND(call, on_renewed, "SET", own.text, buf_text(&lease), "PX", ttl.text, "GET");
    redis_call(store->redis, NULL, NULL, "SADD", nodes.text, store->program->id);
    /* It must last as long as the longest lease in it. */
    redis_call(store->redis, NULL, NULL, "PEXPIRE", nodes.text, ttl.text, "NX");
    redis_call(store->redis, NULL, NULL, "PEXPIRE", nodes.text, ttl.text, "GT");
    buf_free(&lease);
}

static void resign(struct call *call)
{
    const char *id = call->store->program->id;
    redis_call(call->store->redis, NULL, NULL, "SREM", nodes_key(call).text, id);
    SEND(call, on_done, "DEL", node_key(call, id).text);
}

static void claim(struct call *call, const struct store_claim *request)
{
    /* On a server that is behind, a room's lease may name a node that has since passed it on. */
    if (!*request->expected && !request->may_create)
        recheck_mark(call);
    RUN_ON_ROOM(call, "claim", request->expected, lease_terms_write(&request->terms).text,
                digits_of(request->ttl_ms).text, request->may_create ? "1" : "0",
                request->without_log ? "0" : "1", digits_of(FAULTS_MAX).text);
}

static void read_page(struct call *call, const struct store_read *request)
{
    SEND(call, on_page, "XRANGE", room_key(call, "log").text,
         entry_id(request->epoch, request->index + 1).text, "+", "COUNT",
         digits_of(request->count).text);
}

/* A move's one command. It needs no script: the claim's EPOCH-0 makes Redis refuse lower ids. */
static void append(struct call *call, const struct store_append *request)
{
    const struct log_entry *entry = &request->entry;
    struct key log = room_key(call, "log");
    struct digits id = entry_id(entry->epoch, entry->index), first_kept;
    const char *words[WORDS_MAX] = {"XADD", log.text, "NOMKSTREAM"};
    int count = 3;
    if (request->trim_before) {
        first_kept = entry_id(entry->epoch, request->trim_before);
        words[count++] = "MINID";
        words[count++] = first_kept.text;
    }
    words[count++] = id.text;
    words[count++] = log_fields_by_kind[entry->kind];
    int text_at = count++;
    words[text_at] = entry->text;
    if (request->trim_before) { /* which may drop the claim, and with it the owner's name */
        words[count++] = "by";
        words[count++] = call->store->program->id;
    }
    size_t lengths[WORDS_MAX];
    for (int i = 0; i < count; i++)
        lengths[i] = i == text_at ? entry->length : strlen(words[i]);
    send_words(call, on_xadd_reply, count, words, lengths);
}

static void rewrite_lease(struct call *call, const char *op, const struct store_lease *lease)
{
    RUN_ON_ROOM(call, op, digits_of(lease->epoch).text, lease_terms_write(&lease->terms).text,
                digits_of(lease->ttl_ms).text, lease->heir);
}

static void blame(struct call *call, const struct store_request *request)
{
    char done[32];
    snprintf(done, sizeof done, "blame:%u", request->blame.id);
    SEND(call, on_script, "EVALSHA", marks_script_sha(call->store->marks), "3",
         room_key(call, "faults").text, room_key(call, "undecided").text, room_key(call, done).text,
         "blame", digits_of(request->blame.change).text, digits_of(FAULTS_TTL_MS).text,
         digits_of(request->blame.undecided_ms).text, digits_of(BLAME_REPEAT_MS).text);
}

static void on_lease_read(void *context, const redisReply *from)
{
    struct call *call = context;
    call->superseded =
        from && from->type == REDIS_REPLY_STRING && room_lease_read(from->str).epoch > call->epoch;
}

/* A large snapshot alone can fill Redis, which then refuses the script before it looks at the
 * fence. So the lease is read too, or a room that was closed would be offered for ever. */
static void overwrite(struct call *call, const char *op, const struct store_overwrite *request)
{
    const struct store_lease *lease = &request->lease;
    call->epoch = lease->epoch;
    redis_call(call->store->redis, on_lease_read, call, "GET", room_key(call, "lease").text);
    RUN_ON_ROOM(call, op, digits_of(lease->epoch).text, lease_terms_write(&lease->terms).text,
                digits_of(lease->ttl_ms).text, request->may_create ? "1" : "0",
                digits_of(request->index).text, request->snapshot);
}

static void advertise(struct call *call, const struct store_advert *request)
{
    static const char advert_script[] = {
#include "advert.lua.inc"
        0};
    static const char *const lists[] = {
        [OPENING_NONE] = "none", [OPENING_TO_JOIN] = "join", [OPENING_TO_WATCH] = "watch"};
    const char *prefix = call->store->program->prefix, *code = call->reply.code.text;
    struct buf card = {0};
    buf_printf(&card, "%s %s", call->store->program->id, request->card);
    SEND(call, on_done, "EVAL", advert_script, "5", key_open(prefix, "card", code).text,
         key_open(prefix, "join", "*").text, key_open(prefix, "join", request->game).text,
         key_open(prefix, "watch", "*").text, key_open(prefix, "watch", request->game).text, code,
         buf_text(&card), digits_of(request->ttl_ms).text, lists[request->opening]);
    buf_free(&card);
}

static void on_published(void *call, const redisReply *from)
{
    if (from && from->type == REDIS_REPLY_STRING)
        answer(call, from, STORE_OK);
    else
        on_script(call, from);
}

static void publish(struct call *call, const struct store_publish *request)
{
    if (!spool_publish(call->store->spool, on_published, call, request))
        answer(call, NULL, STORE_FAILED);
}

void redis_store_ask(struct redis_store *store, const struct store_request *request)
{
    struct call *call = xrealloc(NULL, 1, sizeof *call);
    *call = (struct call){store, .reply = {request->op, request->code, .ticket = request->ticket}};
    switch (request->op) {
    case STORE_RENEW:
        renew(call, &request->renew);
        break;
    case STORE_RESIGN:
        resign(call);
        break;
    case STORE_PROBE:
        SEND(call, on_probed, "EXISTS", node_key(call, request->probe.node).text);
        break;
    case STORE_CLAIM:
        claim(call, &request->claim);
        break;
    case STORE_READ:
        read_page(call, &request->read);
        break;
    case STORE_APPEND:
        append(call, &request->append);
        break;
    case STORE_TOUCH:
        rewrite_lease(call, "touch", &request->lease);
        break;
    case STORE_RELEASE:
        recheck_mark(call); /* before the node forgets a room that a new server may lack part of */
        rewrite_lease(call, "release", &request->lease);
        break;
    case STORE_SET_ASIDE:
        rewrite_lease(call, "set_aside", &request->lease);
        break;
    case STORE_RESTORE:
        overwrite(call, "restore", &request->overwrite);
        break;
    case STORE_CLOSE:
        overwrite(call, "close", &request->overwrite);
        break;
    case STORE_BLAME:
        blame(call, request);
        break;
    case STORE_ADD_PERSISTENT:
        RUN_ON_LIST(call, "add_up_to", list_key(call, "worlds"),
                    digits_of(request->persistent.limit).text);
        break;
    case STORE_REMOVE_PERSISTENT:
        SEND(call, on_done, "SREM", list_key(call, "worlds").text, request->code.text);
        break;
    case STORE_ADD_UNATTENDED:
        RUN_ON_LIST(call, "add_and_prolong", list_key(call, "unattended"),
                    digits_of(request->unattended.ttl_ms).text);
        break;
    case STORE_REMOVE_UNATTENDED:
        SEND(call, on_done, "SREM", list_key(call, "unattended").text, request->code.text);
        break;
    case STORE_ADD_ASIDE:
        RUN_ON_LIST(call, "add_and_prolong", list_key(call, "aside"),
                    digits_of(ASIDE_LIST_TTL_MS).text);
        break;
    case STORE_ADVERTISE:
        advertise(call, &request->advert);
        break;
    case STORE_SWEEP:
        SEND(call, on_swept, "SSCAN", list_key(call, "unattended").text, store->sweep_cursor,
             "COUNT", "100");
        break;
    case STORE_PUBLISH:
        publish(call, &request->publish);
        break;
    case STORE_PAIR:
        RUN_ON_LIST(call, "pair", pool_key(call, request->pair.pool),
                    digits_of(request->pair.ttl_ms).text, request->pair.take ? "1" : "0",
                    digits_of(request->pair.places).text);
        break;
    }
}

/* The connections. */

static void on_state(void *context, int shard, bool up)
{
    struct redis_store *store = context;
    if (up && store->finds_address)
        redis_local_host(store->redis, &store->lease.address);
    marks_follow(store->marks, shard, up);
}

struct redis_store *redis_store_open(struct loop *loop, const struct program *program,
                                     const struct node_lease *lease,
                                     const struct redis_store_events *events)
{
    struct redis_store *store = xcalloc(1, sizeof *store);
    *store = (struct redis_store){.loop = loop,
                                  .program = program,
                                  .events = *events,
                                  .lease = *lease,
                                  .finds_address = !*lease->address.host,
                                  .sweep_cursor = "0",
                                  .fail_lost = {.fn = fail_lost_calls, .context = store}};
    STAILQ_INIT(&store->lost);
    store->redis = redis_open(loop, program, on_state, store);
    store->marks = marks_new(store->redis, program->id,
                             (struct marks_events){events->context, events->up, events->down});
    store->spool = spool_open(loop, store->redis, program->prefix, marks_script_sha(store->marks));
    return store;
}

void redis_store_free(struct redis_store *store)
{
    store->closing = true;
    redis_free(store->redis);
    spool_free(store->spool);
    free(store->marks);
    loop_cancel(store->loop, &store->fail_lost);
    fail_lost_calls(store);
    free(store);
}

int redis_store_shard_of(const struct redis_store *store, struct code code)
{
    return redis_shard_of(store->redis, code.text);
}

struct redis *redis_store_connection(struct redis_store *store)
{
    return store->redis;
}
