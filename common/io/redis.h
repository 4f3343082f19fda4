/*
 * A Redis connection that keeps itself up: it resolves names without blocking, asks sentinels for
 * the master, logs in, gives up on a server that stops answering, leaves one that refuses writes
 * for one that takes them, and connects again. Commands are pipelined and written once, at the end
 * of the loop's iteration.
 */
#pragma once

#include "common/io/loop.h"
#include "common/io/program.h"
#include "common/io/redis_info.h"
#include "common/keys.h"

struct redis;

/* `reply` is borrowed for the call. It is NULL if the connection was lost, in which case the
 * command may or may not have run. */
typedef void redis_reply_fn(void *context, const redisReply *reply);

/* Whether `reply`, which may be NULL, is an error that begins with `code`, such as "OOM". */
static inline bool redis_is_error(const redisReply *reply, const char *code)
{
    return reply && reply->type == REDIS_REPLY_ERROR &&
           strncmp(reply->str, code, strlen(code)) == 0;
}

/* The connection is ready for commands, or has been lost. */
typedef void redis_state_fn(void *context, bool up);

/* Borrows `loop` and `program`. `on_state` may be NULL. */
struct redis *redis_open(struct loop *loop, const struct program *program, redis_state_fn *on_state,
                         void *context);
/* Call after the loop has stopped. Commands in flight get their NULL replies. */
void redis_free(struct redis *redis);

bool redis_is_up(const struct redis *redis);
/* True unless the server is known to have `maxmemory-policy noeviction`. It is asked before the
 * connection counts as up, and every second from then on. */
bool redis_may_evict(const struct redis *redis);
/* What it last said of its memory. `redis` owns the result. */
const struct redis_info *redis_last_info(const struct redis *redis);
/* Drops the connection at the end of this iteration, and makes another. */
void redis_reconnect(struct redis *redis);
/* Sets `address->host` to the one from which this process reaches Redis, which must be up. If that
 * is loopback, as through a tunnel, it guesses another of the machine's, and warns. */
void redis_local_host(const struct redis *redis, struct address *address);

/*
 * Sends a command, each argument whole, so that no text can be taken for another argument.
 * `lengths` may be NULL for C strings, and `on_reply` may be NULL. Returns false, and never calls
 * `on_reply`, when the connection is down. One that falls 64 MiB behind is dropped.
 */
bool redis_send(struct redis *redis, redis_reply_fn *on_reply, void *context, int count,
                const char *const *arguments, const size_t *lengths);

/* redis_call(redis, on_reply, context, "GET", key) */
#define redis_call(redis, on_reply, context, ...)                                                  \
    redis_send(redis, on_reply, context,                                                           \
               sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *),                       \
               (const char *[]){__VA_ARGS__}, NULL)

/* The words of a command that stores nothing, and that a full server refuses with "OOM". */
#define REDIS_FULLNESS_PROBE(prefix) "SET", key_plain(prefix, "probe").text, "", "XX"
