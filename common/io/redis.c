#include "common/io/redis.h"

#include "common/io/listener.h"
#include "common/io/resp.h"
#include "common/mem.h"

#include <stdio.h>
#include <stdlib.h>

enum { TICK_MS_MAX = 200, PATIENCE_MS_MIN = 2000, COMPLAIN_EVERY_MS = 10000, CHECK_MS = 1000 };

struct redis {
    struct loop *loop;
    const struct program *program;
    redis_state_fn *on_state;
    void *context;
    struct periodic *ticker;

    struct resp server, sentinel;
    struct address address; /* of the server; empty until a sentinel has named it */
    unsigned server_failures, sentinel_failures;
    bool up, keeps_keys;
    int64_t check_ms;
    char refusal[160]; /* why the server would not have this connection */
    int64_t complain_ms;
};

static void complain(struct redis *redis, const struct address *address, const char *why)
{
    if (clock_ms() < redis->complain_ms)
        return;
    redis->complain_ms = clock_ms() + COMPLAIN_EVERY_MS;
    struct buf where = {0};
    address_write(&where, address);
    log_event(LOG_WARN, "redis_unreachable", "address", buf_text(&where), "why", why, "hint",
              "start Redis there, or correct PARLOR_REDIS_URL; this process keeps trying");
    buf_free(&where);
}

static void on_server_close(void *context, const char *why)
{
    struct redis *redis = context;
    bool was_up = redis->up;
    redis->up = false;
    redis->server_failures += !was_up;
    complain(redis, &redis->address, *redis->refusal ? redis->refusal : why);
    if (was_up && redis->on_state)
        redis->on_state(redis->context, NULL);
}

static void refuse(struct redis *redis, const char *why)
{
    if (!*redis->refusal)
        snprintf(redis->refusal, sizeof redis->refusal, "%s", why);
    redis_reconnect(redis);
}

static void on_greeting(void *redis, const redisReply *reply)
{
    if (reply && reply->type == REDIS_REPLY_ERROR)
        refuse(redis, reply->str);
}

static void on_memory(void *context, const redisReply *reply)
{
    struct redis *redis = context;
    if (reply)
        redis->keeps_keys = reply->str && strstr(reply->str, "\nmaxmemory_policy:noeviction\r");
}

static void on_info(void *context, const redisReply *reply)
{
    struct redis *redis = context;
    on_greeting(redis, reply);
    if (!reply || *redis->refusal)
        return;
    const char *info = reply->str ? reply->str : "", *found = strstr(info, "run_id:");
    if (!found || strstr(info, "\nloading:1")) {
        refuse(redis, found ? "it is still loading its data" : "its INFO has no run_id");
        return;
    }

    char run_id[48];
    found += strlen("run_id:");
    snprintf(run_id, sizeof run_id, "%.*s", (int)strcspn(found, "\r\n"), found);
    log_event(LOG_INFO, "redis_connected", "run_id", run_id);
    on_memory(redis, reply);
    redis->up = true;
    redis->complain_ms = 0;
    if (redis->on_state)
        redis->on_state(redis->context, run_id);
}

static void connect_server(struct redis *redis)
{
    const struct redis_url *url = &redis->program->redis;
    char database[12];
    snprintf(database, sizeof database, "%d", url->database);
    redis->refusal[0] = '\0';
    resp_open(&redis->server, redis->loop, &redis->address, redis->server_failures, on_server_close,
              redis);
    resp_log_in(&redis->server, url, on_greeting, redis);
    if (url->database)
        resp_call(&redis->server, on_greeting, redis, "SELECT", database);
    resp_call(&redis->server, on_info, redis, "INFO");
}

static const struct address *present_sentinel(const struct redis *redis)
{
    const struct redis_url *url = &redis->program->redis;
    return &url->hosts[redis->sentinel_failures % url->host_count];
}

static void on_sentinel_close(void *context, const char *why)
{
    struct redis *redis = context;
    if (!redis->up)
        complain(redis, present_sentinel(redis), why);
    redis->sentinel_failures++;
}

static void on_master(void *context, const redisReply *reply)
{
    struct redis *redis = context;
    if (!reply)
        return;
    if (reply->elements != 2 || !reply->element[0]->str || !reply->element[1]->str) {
        conn_fail(redis->sentinel.conn, "this sentinel does not name that master");
        return;
    }
    struct address master = {.port = (int)strtol(reply->element[1]->str, NULL, 10)};
    snprintf(master.host, sizeof master.host, "%s", reply->element[0]->str);
    if (master.port == redis->address.port && strcmp(master.host, redis->address.host) == 0)
        return;
    redis->address = master;
    if (redis->server.conn)
        conn_fail(redis->server.conn, "the sentinels have named a new master");
    else
        connect_server(redis);
}

/* Asked all the time, since a master that has been replaced may go on taking writes for a while. */
static void ask_sentinel(struct redis *redis)
{
    const struct redis_url *url = &redis->program->redis;
    if (!redis->sentinel.conn) {
        resp_open(&redis->sentinel, redis->loop, present_sentinel(redis),
                  redis->sentinel_failures / url->host_count, on_sentinel_close, redis);
        resp_log_in(&redis->sentinel, url, NULL,
                    NULL); /* one that wants no password only says so */
    } else if (!resp_is_idle(&redis->sentinel)) {
        return;
    }
    resp_call(&redis->sentinel, on_master, redis, "SENTINEL", "get-master-addr-by-name",
              url->master);
}

static void tick(void *context)
{
    struct redis *redis = context;
    int64_t lease_ms = redis->program->lease_ms;
    int64_t patience_ms = lease_ms > PATIENCE_MS_MIN ? lease_ms : PATIENCE_MS_MIN;
    resp_check_progress(&redis->server, patience_ms);
    resp_check_progress(&redis->sentinel, patience_ms / 4);
    if (*redis->program->redis.master)
        ask_sentinel(redis);
    if (!redis->server.conn && *redis->address.host)
        connect_server(redis);
    if (clock_ms() >= redis->check_ms && redis_call(redis, on_memory, redis, "INFO", "memory"))
        redis->check_ms = clock_ms() + CHECK_MS;
}

struct redis *redis_open(struct loop *loop, const struct program *program, redis_state_fn *on_state,
                         void *context)
{
    struct redis *redis = xcalloc(1, sizeof *redis);
    *redis =
        (struct redis){.loop = loop, .program = program, .on_state = on_state, .context = context};
    if (!*program->redis.master)
        redis->address = program->redis.hosts[0];
    int64_t period_ms = program->lease_ms / 10;
    redis->ticker =
        loop_every(loop, period_ms < TICK_MS_MAX ? period_ms : TICK_MS_MAX, tick, redis);
    tick(redis);
    return redis;
}

void redis_free(struct redis *redis)
{
    periodic_cancel(redis->ticker);
    resp_close(&redis->server);
    resp_close(&redis->sentinel);
    free(redis);
}

bool redis_is_up(const struct redis *redis)
{
    return redis->up && redis->server.conn;
}

bool redis_may_evict(const struct redis *redis)
{
    return !redis->keeps_keys;
}

void redis_reconnect(struct redis *redis)
{
    if (redis->server.conn)
        conn_fail(redis->server.conn, "it refuses this process's commands");
}

void redis_local_host(const struct redis *redis, struct address *address)
{
    int port = address->port;
    socket_address(conn_fd(redis->server.conn), address);
    address->port = port;
}

bool redis_send(struct redis *redis, redis_reply_fn *on_reply, void *context, int count,
                const char *const *arguments, const size_t *lengths)
{
    if (redis_is_up(redis))
        resp_send(&redis->server, on_reply, context, count, arguments, lengths);
    return redis_is_up(redis);
}
