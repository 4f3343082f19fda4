#include "node/io/store.h"

#include "common/jw.h"
#include "common/keys.h"
#include "common/mem.h"
#include "node/io/stream.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum { REFUSALS_TO_RECONNECT = 10 };

/* store.lua, which CMake turns into bytes. */
static const char script[] = {
#include "store.lua.inc"
    0};

struct store {
    const struct program *program;
    struct redis *redis;
    struct host *host;
    struct node_lease lease;
    int refusals; /* of renewals in a row, by a read-only server */
    bool finds_address;
    bool serving; /* the script is loaded, and the host has been told that Redis is up */
    char run_id[48], script_sha[41], sweep_cursor[24];
    struct buf text;
};

struct digits {
    char text[48];
};

static struct digits digits_of(int64_t number)
{
    struct digits digits;
    struct buf out = {digits.text, 0, sizeof digits.text};
    jw_int(&out, NULL, number);
    buf_text(&out);
    return digits;
}

/* Passes on a reply, with Redis's own words if it is a refusal. */
static void answer(struct store *store, const redisReply *from, struct store_reply reply)
{
    if (!from || !store->serving)
        return;
    if (from->type == REDIS_REPLY_ERROR && reply.result != STORE_FENCED)
        reply = (struct store_reply){STORE_FAILED, .text = from->str, .length = from->len};
    if (!reply.text)
        reply.text = "";
    host_store_replied(store->host, &reply);
}

static void on_done(void *store, const redisReply *reply)
{
    answer(store, reply, (struct store_reply){.result = STORE_OK});
}

/* For GET and the like, and EXISTS. */
static void on_found(void *store, const redisReply *reply)
{
    bool found = reply && (reply->type == REDIS_REPLY_STRING || reply->integer);
    answer(store, reply, (struct store_reply){.result = found ? STORE_OK : STORE_MISSING});
}

/* A name that led to the master may lead elsewhere by now, so a replica is not kept for long. */
static void on_renewed(void *context, const redisReply *reply)
{
    struct store *store = context;
    bool replica =
        reply && reply->type == REDIS_REPLY_ERROR && strncmp(reply->str, "READONLY", 8) == 0;
    store->refusals = replica ? store->refusals + 1 : 0;
    if (store->refusals && store->refusals % REFUSALS_TO_RECONNECT == 0)
        redis_reconnect(store->redis);
    on_found(store, reply);
}

static void on_appended(void *store, const redisReply *reply)
{
    bool fenced =
        reply && (reply->type == REDIS_REPLY_NIL ||
                  (reply->type == REDIS_REPLY_ERROR && strstr(reply->str, "equal or smaller")));
    answer(store, reply, (struct store_reply){.result = fenced ? STORE_FENCED : STORE_OK});
}

static void on_script(void *context, const redisReply *reply)
{
    static const char *const results[] = {
        [STORE_OK] = "ok",         [STORE_HELD] = "held",       [STORE_MISSING] = "missing",
        [STORE_FENCED] = "fenced", [STORE_DAMAGED] = "damaged",
    };
    struct store *store = context;
    struct store_reply out = {.result = STORE_FAILED};
    struct log_entry *entries = NULL;
    size_t parts = reply && reply->type == REDIS_REPLY_ARRAY ? reply->elements : 0;
    for (size_t i = 0; parts && i < COUNT_OF(results); i++)
        if (strcmp(reply->element[0]->str, results[i]) == 0)
            out.result = (enum store_result)i;
    if (parts > 1) {
        out.text = reply->element[1]->str;
        out.length = reply->element[1]->len;
    }
    if (parts > 2) {
        out.epoch = strtoll(out.text, NULL, 10);
        out.entries = entries = stream_entries(reply->element[2], &out.entry_count);
    }
    /* Someone ran SCRIPT FLUSH. The host tries again after any failure. */
    if (reply && reply->type == REDIS_REPLY_ERROR && strncmp(reply->str, "NOSCRIPT", 8) == 0)
        redis_call(store->redis, NULL, NULL, "SCRIPT", "LOAD", script);
    answer(store, reply, out);
    free(entries);
}

static void on_swept(void *context, const redisReply *reply)
{
    struct store *store = context;
    struct buf codes = {0};
    if (reply && reply->elements == 2) {
        snprintf(store->sweep_cursor, sizeof store->sweep_cursor, "%s", reply->element[0]->str);
        for (size_t i = 0; i < reply->element[1]->elements; i++)
            if (reply->element[1]->element[i]->len == CODE_LENGTH)
                buf_add_text(&codes, reply->element[1]->element[i]->str);
    }
    answer(store, reply,
           (struct store_reply){STORE_OK, .text = buf_text(&codes), .length = codes.length});
    buf_free(&codes);
}

/* `second_key` may be NULL. */
static void run_script(struct store *store, const char *op, const struct store_request *request,
                       const char *key, const char *second_key)
{
    struct digits epoch = digits_of(request->epoch), index = digits_of(request->index);
    struct digits ttl = digits_of(request->ttl_ms);
    const char *words[16] = {"EVALSHA", store->script_sha, second_key ? "2" : "1", key, second_key};
    size_t lengths[16];
    int count = second_key ? 5 : 4, text = count + 4;
    const char *arguments[] = {op,
                               store->program->id,
                               epoch.text,
                               index.text,
                               request->text ? request->text : "",
                               request->terms ? request->terms : "",
                               ttl.text,
                               request->flag ? "1" : "0"};
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        words[count++] = arguments[i];
    for (int i = 0; i < count; i++)
        lengths[i] = i == text ? request->length : strlen(words[i]);
    redis_send(store->redis, on_script, store, count, words, lengths);
}

static void run_on_room(struct store *store, const char *op, const struct store_request *request)
{
    struct key lease = key_room(store->program->prefix, request->code, "lease");
    struct key log = key_room(store->program->prefix, request->code, "log");
    run_script(store, op, request, lease.text, log.text);
}

static void run_on_list(struct store *store, const char *op, struct store_request request,
                        struct key key)
{
    request.text = request.code.text;
    request.length = CODE_LENGTH;
    request.index = request.number;
    run_script(store, op, &request, key.text, NULL);
}

/* A pool's name holds a player's options, so the key holds only its game and a hash. */
static struct key pool_key(const struct store *store, const struct store_request *request)
{
    uint8_t hash[16];
    char hex[17], name[64];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)request->text, request->length, NULL, 0);
    snprintf(name, sizeof name, "%.*s:%s", (int)strcspn(request->text, " "), request->text,
             sodium_bin2hex(hex, sizeof hex, hash, sizeof hex / 2));
    return key_of(store->program->prefix, "quick", name);
}

static struct digits entry_id(int64_t epoch, int64_t index)
{
    struct digits id = digits_of(epoch), tail = digits_of(index);
    stpcpy(stpcpy(id.text + strlen(id.text), "-"), tail.text);
    return id;
}

static void append(struct store *store, const struct store_request *request)
{
    struct key log = key_room(store->program->prefix, request->code, "log");
    struct digits id = entry_id(request->epoch, request->index), kept;
    const char *words[8] = {"XADD", log.text, "NOMKSTREAM"};
    int count = 3;
    if (request->number) {
        kept = entry_id(request->epoch, request->number);
        words[count++] = "MINID";
        words[count++] = kept.text;
    }
    words[count++] = id.text;
    words[count++] = log_fields_by_kind[request->kind];
    words[count++] = request->text;
    size_t lengths[COUNT_OF(words)];
    for (int i = 0; i < count; i++)
        lengths[i] = i == count - 1 ? request->length : strlen(words[i]);
    redis_send(store->redis, on_appended, store, count, words, lengths);
}

/* The list of nodes is only a way to find leases: a gateway removes any entry that has none. */
static void renew(struct store *store, const struct store_request *request, const char *own_key,
                  const char *nodes_key)
{
    struct digits ttl = digits_of(request->ttl_ms);
    store->lease.rooms = request->number;
    store->lease.draining = request->flag;
    store->text.length = 0;
    node_lease_write(&store->text, &store->lease);
    redis_call(store->redis, on_renewed, store, "SET", own_key, buf_text(&store->text), "PX",
               ttl.text, "GET");
    redis_call(store->redis, NULL, NULL, "SADD", nodes_key, store->program->id);
    redis_call(store->redis, NULL, NULL, "PEXPIRE", nodes_key, ttl.text);
}

static void ask_about_cluster(struct store *store, const struct store_request *request)
{
    const char *prefix = store->program->prefix;
    struct key own = key_of(prefix, "node", store->program->id), nodes = key_plain(prefix, "nodes");
    struct key worlds = key_plain(prefix, "worlds"), unattended = key_plain(prefix, "unattended");
    switch (request->op) {
    case STORE_RENEW:
        renew(store, request, own.text, nodes.text);
        break;
    case STORE_RESIGN:
        redis_call(store->redis, NULL, NULL, "SREM", nodes.text, store->program->id);
        redis_call(store->redis, on_done, store, "DEL", own.text);
        break;
    case STORE_PROBE: {
        struct key other = key_of(prefix, "node", request->text);
        redis_call(store->redis, on_found, store, "EXISTS", other.text);
        break;
    }
    case STORE_ENLIST:
        run_on_list(store, "enlist", *request, worlds);
        break;
    case STORE_DELIST:
        redis_call(store->redis, on_done, store, "SREM", worlds.text, request->code.text);
        break;
    case STORE_WATCH:
        run_on_list(store, "watch", *request, unattended);
        break;
    case STORE_SWEEP:
        redis_call(store->redis, on_swept, store, "SSCAN", unattended.text, store->sweep_cursor,
                   "COUNT", "100");
        break;
    default:
        run_on_list(store, "pair", *request, pool_key(store, request));
    }
}

void store_ask(struct store *store, const struct store_request *request)
{
    static const char *const room_scripts[] = {
        [STORE_CLAIM] = "claim",     [STORE_TOUCH] = "touch",     [STORE_RELEASE] = "release",
        [STORE_SET_ASIDE] = "aside", [STORE_RESTORE] = "restore", [STORE_CLOSE] = "close",
    };
    if (request->op == STORE_APPEND)
        append(store, request);
    else if (request->op < COUNT_OF(room_scripts) && room_scripts[request->op])
        run_on_room(store, room_scripts[request->op], request);
    else
        ask_about_cluster(store, request);
}

static void on_script_loaded(void *context, const redisReply *reply)
{
    struct store *store = context;
    if (!reply)
        return;
    if (reply->type != REDIS_REPLY_STRING) {
        log_event(LOG_ERROR, "script_refused", "why", reply->str, "hint",
                  "Parlor needs Redis 7 or later, and a user who may run scripts");
        redis_reconnect(store->redis);
        return;
    }
    snprintf(store->script_sha, sizeof store->script_sha, "%s", reply->str);
    store->serving = true;
    host_store_up(store->host, store->run_id);
}

static void on_state(void *context, const char *run_id)
{
    struct store *store = context;
    if (store->serving)
        host_store_down(store->host);
    store->serving = false;
    if (!run_id)
        return;
    snprintf(store->run_id, sizeof store->run_id, "%s", run_id);
    if (store->finds_address)
        redis_local_host(store->redis, &store->lease.address);
    redis_call(store->redis, on_script_loaded, store, "SCRIPT", "LOAD", script);
}

struct store *store_open(struct loop *loop, const struct program *program,
                         const struct node_lease *lease, struct host *host)
{
    struct store *store = xcalloc(1, sizeof *store);
    *store = (struct store){.program = program,
                            .host = host,
                            .lease = *lease,
                            .finds_address = !*lease->address.host,
                            .sweep_cursor = "0"};
    store->redis = redis_open(loop, program, on_state, store);
    return store;
}

void store_free(struct store *store)
{
    store->serving = false;
    redis_free(store->redis);
    buf_free(&store->text);
    free(store);
}

struct redis *store_redis(struct store *store)
{
    return store->redis;
}
