/* What a player can say: orders, which are delayed, and the instant commands. */
#pragma once

#include "node/room/game.h"

extern const struct command entente_commands[];

/* The `catch_up` hook: tells again the latest messages that a failover may have lost. */
void entente_catch_up(const void *state, struct table *table, int player, int64_t since);
