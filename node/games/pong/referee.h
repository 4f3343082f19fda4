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

extern const struct command pong_commands[];

/* The game's hooks of the same names. */
void pong_start(const void *state, struct table *table);
void pong_left(const void *state, struct table *table, int player);
void pong_presence(const void *state, struct table *table, int player);
int64_t pong_deadline(const void *state);
void pong_expire(const void *state, struct table *table);
