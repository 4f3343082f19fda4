/*
 * A game for 3 to 64 that uses all that a room offers party games. Its options are `goal` (1 to
 * 100) and `step` (1 to 9).
 *
 *     add    adds `step` to the total; whoever reaches `goal` wins
 *     team   in the lobby: makes {"PLAYER":TEAM} part of the setup
 *     later  as `add`, by way of a worker
 *
 * A turn of the barrier is always open. Late joiners are added to it if `step` is 1.
 */
#pragma once

#include "node/room/table.h"

struct party {
    int64_t goal, step, total, late, turns;
};

extern const struct game party_game;

/* Adds to the total. */
void party_add(struct table *table, int64_t amount);
