/* What a server says of itself in answer to INFO, which its access list may forbid. */
#pragma once

#include <hiredis/hiredis.h>
#include <stdbool.h>
#include <stdint.h>

/* A text that the server did not give is empty, and such a number is -1. */
struct redis_info {
    char run_id[48];
    char policy[32];               /* maxmemory-policy */
    int64_t used_bytes, max_bytes; /* `max_bytes` is 0 for no limit */
    bool loading;
};

/* `reply` may be NULL or an error. */
struct redis_info redis_info_read(const redisReply *reply);

/* Logs what the policy means for rooms, and the remedy if one is needed. */
void redis_info_log_policy(const struct redis_info *info);

bool redis_info_may_evict(const struct redis_info *info);
