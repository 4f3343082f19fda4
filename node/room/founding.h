/* How an empty room becomes a room of some game. */
#pragma once

#include "node/room/state.h"

struct founding {
    const struct game *game;
    struct buf options; /* a JSON object; the caller frees it, even after a refusal */
    int64_t capacity;
    enum bot_level bot;
    bool quick;
};

/* Reads a message's `game` and `options`, or returns why they are refused. */
const char *founding_read(const struct rules *rules, struct code code, const json_t *message,
                          struct founding *founding);

/* Opens the table's empty room. */
void founding_apply(struct table *table, const struct founding *founding);
