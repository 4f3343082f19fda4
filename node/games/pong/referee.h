/*
 * Decides Pong. There is no tick: the room wakes for the mover's report, or at the deadline for it.
 *
 *          too_early         |  a report decides the move    | the last known position does
 *     -----------------------+----------+--------------------+------------------------------>
 *                     due - EARLY_MS   due            due + LATENCY_MS
 *
 * Whenever a report comes, the paddle is judged as it could have been at `due` at the latest.
 */
#pragma once

#include "node/room/game.h"

enum {
    EARLY_MS = 100, /* how far ahead of the room's a client's clock may be */
    QUIET_MS = 600, /* a client that streams its paddle is never silent this long, if it is there */
};

extern const struct command referee_commands[];

/* The game's hooks of the same names. */
void referee_start(const void *state, struct table *table);
void referee_left(const void *state, struct table *table, int player);
void referee_presence(const void *state, struct table *table, int player);
int64_t referee_deadline(const void *state);
void referee_expire(const void *state, struct table *table);
