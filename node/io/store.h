/* Carries out a host's store requests (node/host/store.h) on the real Redis. */
#pragma once

#include "common/io/redis.h"
#include "common/node_lease.h"
#include "node/host/host.h"

struct store;

/*
 * Borrows `loop`, `program` and `host`, and copies `lease`. If its address has no host, the node
 * advertises the one from which it reaches Redis.
 */
struct store *store_open(struct loop *loop, const struct program *program,
                         const struct node_lease *lease, struct host *host);
void store_free(struct store *store);

void store_ask(struct store *store, const struct store_request *request);

/* The store owns it. Others may send commands of their own on it. */
struct redis *store_redis(struct store *store);
