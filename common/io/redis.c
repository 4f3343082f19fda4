#include "common/io/redis.h"

#include "common/io/listener.h"
#include "common/io/own_address.h"
#include "common/io/redis_server.h"
#include "common/io/sentinels.h"
#include "common/keys.h"
#include "common/mem.h"
#include "common/minmax.h"

#include <stdlib.h>

enum {
    TICK_MS_MAX = 200,
    PATIENCE_MS_MIN = 2000,
    COMPLAIN_EVERY_MS = 10000,
    CHECK_MS = 1000,
    FORBIDDEN_INFO_RETRY_MS = 30000,
};

struct redis {
    struct loop *loop;
    const struct program *program;
    redis_state_fn *on_state;
    void *context;
    struct periodic *ticker;
    struct sentinels *sentinels; /* NULL unless the URL names some */

    struct redis_server *server; /* NULL between connections */
    /* While `server` refuses writes, a connection to wherever the URL leads now. */
    struct redis_server *spare;
    unsigned server_pick, spare_pick; /* among a name's addresses */
    bool refuses_writes, spare_takes_over;

    struct redis_info info;
    bool policy_logged;
    int64_t complain_ms, check_ms, info_ms; /* when each is next due */
};

static void log_trouble(const char *event, const struct address *address, const char *why,
                        const char *hint)
{
    struct buf where = {0};
    address_write(&where, address);
    log_event(LOG_WARN, event, "address", buf_text(&where), "why", why, "hint", hint);
    buf_free(&where);
}

static void complain(struct redis *redis, const struct address *address, const char *why)
{
    if (clock_ms() < redis->complain_ms)
        return;
    redis->complain_ms = clock_ms() + COMPLAIN_EVERY_MS;
    log_trouble("redis_unreachable", address, why,
                "start Redis there, or correct PARLOR_REDIS_URL; this process keeps trying");
}

/* The server's memory. */

static void take_info(struct redis *redis, const struct redis_info *info)
{
    bool is_news = redis->policy_logged ? strcmp(info->policy, redis->info.policy) != 0
                                        : redis_info_may_evict(info);
    if (is_news && !redis->program->is_tool) {
        redis_info_log_policy(info);
        redis->policy_logged = true;
    }
    redis->info = *info;
    redis->info_ms = clock_ms() + (*info->policy ? 0 : FORBIDDEN_INFO_RETRY_MS);
}

static void on_info(void *redis, const redisReply *reply)
{
    struct redis_info info = redis_info_read(reply);
    if (reply && !redis_is_error(reply, "BUSY"))
        take_info(redis, &info);
}

/*
 * A server that refuses writes may have been replaced: a name or a proxy may lead elsewhere by now,
 * or another sentinel know better. It is left only for one that takes them, so a refusal that
 * simply lasts costs no connection.
 */

static struct redis_server *open_server(struct redis *redis, unsigned pick);

/* The key never exists, so this changes nothing, and even a full server allows it. */
static void try_write(struct redis *redis, struct redis_server *server, redis_reply_fn *on_reply)
{
    resp_call(&server->resp, on_reply, redis, "DEL",
              key_plain(redis->program->prefix, "probe").text);
}

static bool is_refusal(const redisReply *reply)
{
    return redis_is_error(reply, "") && !redis_is_error(reply, "NOPERM");
}

static void on_write_tried(void *context, const redisReply *reply)
{
    struct redis *redis = context;
    if (is_refusal(reply) && !redis->refuses_writes)
        log_trouble("redis_refuses_writes", &redis->server->address, reply->str,
                    "rooms pause until it takes them, or PARLOR_REDIS_URL leads to one that does");
    redis->refuses_writes = is_refusal(reply);
    if (redis->refuses_writes && !redis->spare)
        redis->spare = open_server(redis, ++redis->spare_pick);
}

/* The spare may lead to the same server, whose refusal has just ended. */
static void on_write_tried_again(void *context, const redisReply *reply)
{
    struct redis *redis = context;
    redis->spare_takes_over = is_refusal(reply) && redis->spare && redis->spare->ready;
    if (redis->spare_takes_over)
        redis_server_drop(redis->server, "it refuses writes, and another server takes them");
    else
        redis_server_drop(redis->spare, "it is not needed");
}

static void on_spare_tried(void *context, const redisReply *reply)
{
    struct redis *redis = context;
    if (reply && !is_refusal(reply) && redis_is_up(redis))
        try_write(redis, redis->server, on_write_tried_again);
    else
        redis_server_drop(redis->spare, "it is no better");
}

static void check_server(struct redis *redis)
{
    if (!redis_is_up(redis) || clock_ms() < redis->check_ms)
        return;
    redis->check_ms = clock_ms() + CHECK_MS;
    try_write(redis, redis->server, on_write_tried);
    if (clock_ms() >= redis->info_ms)
        redis_call(redis, on_info, redis, "INFO", "memory");
}

/* Connections. */

static void come_up(struct redis *redis)
{
    const struct redis_info *info = &redis->server->info;
    log_event(LOG_INFO, "redis_connected", "run_id", info->run_id);
    take_info(redis, info);
    redis->complain_ms = redis->check_ms = 0;
    redis->refuses_writes = false;
    if (redis->on_state)
        redis->on_state(redis->context, true);
}

static void on_ready(void *context, struct redis_server *server)
{
    struct redis *redis = context;
    if (server == redis->spare)
        try_write(redis, server, on_spare_tried);
    else
        come_up(redis);
}

static void on_close(void *context, struct redis_server *server, const char *why)
{
    struct redis *redis = context;
    bool spare_takes_over = redis->spare_takes_over;
    redis->spare_takes_over = false;
    if (server == redis->spare) {
        redis->spare = NULL;
        return;
    }
    redis->server = NULL;
    redis->server_pick += !server->ready;
    complain(redis, &server->address, why);
    if (server->ready && redis->on_state)
        redis->on_state(redis->context, false);
    if (!spare_takes_over) {
        redis_server_drop(redis->spare, "it is not needed");
        return;
    }
    redis->server = redis->spare;
    redis->server_pick = redis->spare_pick;
    redis->spare = NULL;
    come_up(redis);
}

/* NULL if no sentinel has named a master yet. */
static struct redis_server *open_server(struct redis *redis, unsigned pick)
{
    static const struct redis_server_handler handler = {on_ready, on_close};
    const struct redis_url *url = &redis->program->redis;
    const struct address *address =
        redis->sentinels ? sentinels_choose(redis->sentinels) : url->hosts;
    return address ? redis_server_open(redis->loop, url, address, pick, &handler, redis) : NULL;
}

static void on_sentinel_answer(void *context)
{
    struct redis *redis = context;
    if (!redis->server)
        redis->server = open_server(redis, redis->server_pick);
    else if (sentinels_disown(redis->sentinels, &redis->server->address))
        redis_server_drop(redis->server, "the sentinels have named a new master");
}

static void on_sentinel_failure(void *redis, const struct address *sentinel, const char *why)
{
    if (!redis_is_up(redis))
        complain(redis, sentinel, why);
}

static void tick(void *context)
{
    struct redis *redis = context;
    int64_t patience_ms = max_of(redis->program->lease_ms, PATIENCE_MS_MIN);
    if (redis->sentinels)
        sentinels_ask(redis->sentinels, patience_ms / 4);
    if (redis->spare)
        resp_check_progress(&redis->spare->resp, PATIENCE_MS_MIN);
    if (redis->server)
        resp_check_progress(&redis->server->resp, patience_ms);
    else
        redis->server = open_server(redis, redis->server_pick);
    check_server(redis);
}

struct redis *redis_open(struct loop *loop, const struct program *program, redis_state_fn *on_state,
                         void *context)
{
    static const struct sentinels_handler handler = {on_sentinel_answer, on_sentinel_failure};
    struct redis *redis = xcalloc(1, sizeof *redis);
    *redis = (struct redis){loop, program, on_state, context, .info = redis_info_read(NULL)};
    if (*program->redis.master)
        redis->sentinels = sentinels_new(loop, program, &handler, redis);
    redis->ticker = loop_every(loop, min_of(program->lease_ms / 10, TICK_MS_MAX), tick, redis);
    tick(redis);
    return redis;
}

void redis_free(struct redis *redis)
{
    periodic_cancel(redis->ticker);
    redis_server_free(redis->spare);
    redis->spare = NULL;
    redis_server_free(redis->server);
    if (redis->sentinels)
        sentinels_free(redis->sentinels);
    free(redis);
}

bool redis_is_up(const struct redis *redis)
{
    return redis->server && redis->server->ready && redis->server->resp.conn;
}

bool redis_may_evict(const struct redis *redis)
{
    return redis_info_may_evict(&redis->info);
}

const struct redis_info *redis_last_info(const struct redis *redis)
{
    return &redis->info;
}

void redis_reconnect(struct redis *redis)
{
    redis_server_drop(redis->server, "it refuses this process's commands");
}

void redis_local_host(const struct redis *redis, struct address *address)
{
    static const char hint[] = "Redis is reached over loopback, so this is a guess; if gateways "
                               "cannot reach this node there, set PARLOR_ADVERTISE";
    struct address local = *address;
    socket_address(conn_fd(redis->server->resp.conn), &local);
    if (host_is_loopback(local.host) && own_address_guess(strcmp(local.host, "::1") == 0, &local) &&
        strcmp(local.host, address->host) != 0)
        log_event(LOG_WARN, "address_guessed", "host", local.host, "hint", hint);
    memcpy(address->host, local.host, sizeof address->host);
}

bool redis_send(struct redis *redis, redis_reply_fn *on_reply, void *context, int count,
                const char *const *arguments, const size_t *lengths)
{
    if (redis_is_up(redis))
        resp_send(&redis->server->resp, on_reply, context, count, arguments, lengths);
    return redis_is_up(redis);
}
