/*
 * One connection that speaks Redis's protocol, with hiredis reading the replies. (hiredis's own
 * asynchronous client blocks on names, has no deadlines and buffers without bound.)
 */
#pragma once

#include "common/io/conn.h"
#include "common/io/redis.h"

/* Embed it, zeroed. It is open while `conn` is not NULL. */
struct resp {
    struct conn *conn;
    redisReader *reader;
    struct buf callbacks; /* one for each command in flight, oldest first, from `head` */
    size_t head;
    int64_t progress_ms; /* when a reply last came, or began to be owed */
    void (*on_close)(void *context, const char *why);
    void *context;
};

/* `on_close` is called if it fails, after the commands in flight have had their NULL replies. */
void resp_open(struct resp *resp, struct loop *loop, const struct address *address, unsigned pick,
               void (*on_close)(void *context, const char *why), void *context);
/* Gives the commands in flight NULL replies. Not from inside one of its callbacks. */
void resp_close(struct resp *resp);

/* As redis_send. It must be open. */
void resp_send(struct resp *resp, redis_reply_fn *on_reply, void *context, int count,
               const char *const *arguments, const size_t *lengths);

#define resp_call(resp, on_reply, context, ...)                                                    \
    resp_send(resp, on_reply, context,                                                             \
              sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *),                        \
              (const char *[]){__VA_ARGS__}, NULL)

/* Does nothing if both are empty. */
void resp_log_in(struct resp *resp, const char *user, const char *password,
                 redis_reply_fn *on_reply, void *context);

/* The text that follows `name` in a reply of names and values, or NULL. `reply` may be NULL. */
const char *resp_field(const redisReply *reply, const char *name);

bool resp_is_idle(const struct resp *resp);
/* Fails the connection if a reply has been owed for this long, with nothing arriving. */
void resp_check_progress(struct resp *resp, int64_t patience_ms);
