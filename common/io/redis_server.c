#include "common/io/redis_server.h"

#include "common/mem.h"

#include <stdio.h>
#include <stdlib.h>

void redis_server_drop(struct redis_server *server, const char *why)
{
    if (!server || !server->resp.conn || *server->refusal)
        return;
    snprintf(server->refusal, sizeof server->refusal, "%s", why);
    conn_fail(server->resp.conn, "dropped");
}

static void on_greeting(void *server, const redisReply *reply)
{
    if (redis_is_error(reply, ""))
        redis_server_drop(server, reply->str);
}

/* HELLO gives the role as ROLE and INFO do, but no access list can forbid it. */
static void on_hello(void *server, const redisReply *reply)
{
    const char *role = resp_field(reply, "role");
    if (role && strcmp(role, "master") != 0)
        redis_server_drop(server, "a sentinel names it as the master, but it is a replica");
}

static void on_info(void *context, const redisReply *reply)
{
    struct redis_server *server = context;
    server->info = redis_info_read(reply);
    if (server->info.loading)
        redis_server_drop(server, "it is still loading its data");
}

/* PING is refused without a login, and while data is being loaded. */
static void on_pong(void *context, const redisReply *reply)
{
    struct redis_server *server = context;
    if (!redis_is_error(reply, "NOPERM"))
        on_greeting(server, reply);
    server->ready = reply && !*server->refusal;
    if (server->ready)
        server->handler->on_ready(server->context, server);
}

static void on_close(void *context, const char *why)
{
    struct redis_server *server = context;
    server->handler->on_close(server->context, server, *server->refusal ? server->refusal : why);
    free(server);
}

struct redis_server *redis_server_open(struct loop *loop, const struct redis_url *url,
                                       const struct address *address, unsigned pick,
                                       const struct redis_server_handler *handler, void *context)
{
    struct redis_server *server = xcalloc(1, sizeof *server);
    *server = (struct redis_server){.address = *address, .handler = handler, .context = context};
    char database[12];
    snprintf(database, sizeof database, "%d", url->database);
    resp_open(&server->resp, loop, address, pick, on_close, server);
    resp_log_in(&server->resp, url->user, url->password, on_greeting, server);
    if (url->database)
        resp_call(&server->resp, on_greeting, server, "SELECT", database);
    if (*url->master)
        resp_call(&server->resp, on_hello, server, "HELLO", "2");
    resp_call(&server->resp, on_info, server, "INFO");
    resp_call(&server->resp, on_pong, server, "PING");
    return server;
}

void redis_server_free(struct redis_server *server)
{
    if (server)
        resp_close(&server->resp);
    free(server);
}
