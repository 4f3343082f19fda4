/* The job in which a worker thread chooses the orders of every bot. Both are hooks of struct game.
 */
#pragma once

#include "node/room/game.h"

int64_t council_question(const void *state);
struct job *council_think(const void *state, struct table *table);
