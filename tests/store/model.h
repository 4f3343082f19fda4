/* What redis_store.c and store.lua do with the real Redis, done with arrays, for the simulation. */
#pragma once

#include "common/node_lease.h"
#include "common/rng.h"
#include "node/store/store.h"

struct model;

/* One room's keys. */
struct model_room {
    struct code code;
    struct buf lease;
    struct log_entry *log; /* owns the texts */
    size_t log_length;
    char writer[NODE_ID_SIZE]; /* the last to have claimed or signed the log */
    int64_t expires_ms;
    int64_t faults, undecided_ms;
    uint32_t blames[8]; /* the ids of the latest, which no test outruns */
    size_t blame_count;
};

/* Told of each change as it is made. Either function may be NULL. */
struct model_observer {
    void *context;
    void (*appended)(void *context, struct model_room *room, const struct log_entry *entry);
    void (*expiry_set)(void *context, const struct model_room *room);
};

/* Borrows `now_ms`, which is the model's clock. */
struct model *model_new(const int64_t *now_ms, struct model_observer observer);
void model_free(struct model *model);

/* As that node would be answered. What the reply points to is valid until the next request. */
struct store_reply model_execute(struct model *model, const char *node,
                                 const struct store_request *request);

/* The model owns it. A room that does not exist has an empty lease and log. */
struct model_room *model_room(struct model *model, struct code code);

enum { MODEL_NODES_MAX = 192 };

struct model_node {
    char id[NODE_ID_SIZE];
    struct store_renew lease;
};

/* Writes the nodes that hold a lease, and returns how many. */
size_t model_list_nodes(const struct model *model, struct model_node out[MODEL_NODES_MAX]);

/* Whether the feed remembers this id. */
bool model_has_result(const struct model *model, const char *id);

void model_delete_room(struct model *model, struct code code);
void model_delete_lease(struct model *model, struct code code);
void model_flush(struct model *model);
/* Loses the end of one log. */
void model_lose_entries(struct model_room *room, struct rng *rng);
/* Loses the pools, and the end of the feed and of each log, as a replica that is behind would. */
void model_fall_behind(struct model *model, struct rng *rng);
