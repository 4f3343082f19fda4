/* The hooks of struct game that call a script without a command, and what comes of their faults. */
#pragma once

#include "node/room/game.h"

void hooks_start(const void *state, struct table *table);
void hooks_joined(const void *state, struct table *table, int player);
void hooks_left(const void *state, struct table *table, int player);
void hooks_expire(const void *state, struct table *table);
void hooks_released(const void *state, struct table *table, const struct release *release);
const char *hooks_upgrade(const void *state, struct table *table);
