/*
 * Where Redis is:
 *
 *     redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]
 *     redis+sentinel://[[USER]:PASSWORD@]HOST[:PORT][,HOST[:PORT]].../MASTER[/DATABASE]
 *
 * The user and password may be percent-encoded.
 */
#pragma once

#include "common/setting.h"

enum { REDIS_HOSTS_MAX = 8 };

struct redis_url {
    struct address hosts[REDIS_HOSTS_MAX]; /* the server, or the sentinels */
    int host_count;
    char master[64]; /* empty unless the hosts are sentinels */
    char user[128], password[512];
    int database;
};

/* A setting's `parse` for a struct redis_url. */
const char *redis_url_parse(const char *text, void *url);
