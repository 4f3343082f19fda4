/* The gateway's side of the cluster: a router, fed by Redis's list of nodes and a link to each. */
#pragma once

#include "common/io/redis.h"
#include "gateway/route/router.h"

struct cluster;

/* Borrows `loop` and `program`. Add the transports' loop_before_wait hooks before this one's. */
struct cluster *cluster_open(struct loop *loop, const struct program *program);
/* Call after the loop has stopped and every session is closed. */
void cluster_free(struct cluster *cluster);

/* The cluster owns both. */
struct router *cluster_router(struct cluster *cluster);
struct redis *cluster_redis(struct cluster *cluster);

/* Redis answers, and a node that this gateway can reach takes rooms. */
bool cluster_is_ready(const struct cluster *cluster);
