/*
 * Keeps a node's stock in step with the catalogue in Redis (catalogue.h). Every node has every
 * living edition loaded, so that a room never waits for its rules, and any node can store a bundle
 * again.
 */
#pragma once

#include "common/io/redis.h"
#include "node/shelf/stock.h"

struct mirror;

/* All is borrowed. */
struct mirror_setup {
    struct loop *loop;
    struct redis *redis;
    const struct program *program;
    struct stock *stock;
    const struct script_limits *limits;
    const struct script_io *io;
    int64_t room_ttl_ms;
};

struct mirror *mirror_open(const struct mirror_setup *setup);
/* Call after redis_free. */
void mirror_free(struct mirror *mirror);

/* Reads the catalogue now, without waiting for the next turn. */
void mirror_refresh(struct mirror *mirror);
