/* The job in which a worker thread chooses the orders of every bot. Both are hooks of struct game.
 */
#pragma once

#include "node/room/game.h"

int64_t bot_job_question(const void *state);
struct job *bot_job_think(const void *state, struct table *table);
