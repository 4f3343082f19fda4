#include "common/io/redis_info.h"

#include "common/io/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* `label` is "\nNAME:". */
static void read_text(const char *info, const char *label, char *text, size_t size)
{
    const char *found = strstr(info, label), *value = found ? found + strlen(label) : "";
    snprintf(text, size, "%.*s", (int)strcspn(value, "\r\n"), value);
}

static int64_t read_number(const char *info, const char *label)
{
    char text[24];
    read_text(info, label, text, sizeof text);
    return *text ? strtoll(text, NULL, 10) : -1;
}

struct redis_info redis_info_read(const redisReply *reply)
{
    const char *text = reply && reply->type == REDIS_REPLY_STRING ? reply->str : "";
    struct redis_info info = {
        .used_bytes = read_number(text, "\nused_memory:"),
        .max_bytes = read_number(text, "\nmaxmemory:"),
        .loading = read_number(text, "\nloading:") == 1,
    };
    read_text(text, "\nrun_id:", info.run_id, sizeof info.run_id);
    read_text(text, "\nmaxmemory_policy:", info.policy, sizeof info.policy);
    return info;
}

bool redis_info_may_evict(const struct redis_info *info)
{
    return strcmp(info->policy, "noeviction") != 0;
}

void redis_info_log_policy(const struct redis_info *info)
{
    if (!*info->policy)
        log_event(LOG_WARN, "redis_policy_unknown", "hint",
                  "Redis does not say whether it evicts keys: make sure that its maxmemory-policy "
                  "is noeviction, or allow this user the command INFO");
    else if (redis_info_may_evict(info))
        log_event(
            LOG_WARN, "redis_may_evict", "policy", info->policy, "hint",
            "when Redis is full it will delete rooms: set its maxmemory-policy to noeviction");
    else
        log_event(LOG_INFO, "redis_keeps_keys", "policy", info->policy);
}
