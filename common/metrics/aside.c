#include "common/metrics/aside.h"

#include "common/keys.h"
#include "common/mem.h"

#include <stdio.h>
#include <stdlib.h>

struct counting {
    struct redis *redis;
    const char *prefix;
    aside_count_fn *done;
    void *context;
    struct code codes[ASIDE_COUNTED_MAX]; /* their leases arrive in this order */
    size_t asked, answered;
    int64_t count;
    bool failed;
};

static void finish_if_answered(struct counting *counting)
{
    if (counting->answered < counting->asked)
        return;
    counting->done(counting->context, counting->failed ? -1 : counting->count);
    free(counting);
}

static void remove_member(struct counting *counting, const char *member)
{
    redis_call(counting->redis, NULL, NULL, "SREM", key_plain(counting->prefix, "aside").text,
               member);
}

static void on_lease(void *context, const redisReply *reply)
{
    struct counting *counting = context;
    const struct code *code = &counting->codes[counting->answered++];
    if (!reply)
        counting->failed = true;
    else if (reply->type == REDIS_REPLY_STRING && strncmp(reply->str, "aside ", 6) == 0)
        counting->count++;
    else if (!redis_is_error(reply, "") || redis_is_error(reply, "WRONGTYPE"))
        remove_member(counting, code->text);
    finish_if_answered(counting);
}

static void on_members(void *context, const redisReply *reply)
{
    struct counting *counting = context;
    counting->failed = !reply || reply->type != REDIS_REPLY_ARRAY;
    for (size_t i = 0; !counting->failed && i < reply->elements && i < ASIDE_COUNTED_MAX; i++) {
        struct code *code = &counting->codes[counting->asked];
        if (code_parse(reply->element[i]->str, code))
            counting->asked += redis_call(counting->redis, on_lease, counting, "GET",
                                          key_room(counting->prefix, *code, "lease").text);
    }
    finish_if_answered(counting);
}

void aside_count(struct redis *redis, const char *prefix, aside_count_fn *done, void *context)
{
    struct counting *counting = xcalloc(1, sizeof *counting);
    *counting = (struct counting){redis, prefix, done, .context = context};
    char limit[12];
    snprintf(limit, sizeof limit, "%d", ASIDE_COUNTED_MAX);
    if (!redis_call(redis, on_members, counting, "SRANDMEMBER", key_plain(prefix, "aside").text,
                    limit))
        on_members(counting, NULL);
}
