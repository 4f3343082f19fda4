/* The job in which a worker thread chooses every bot's orders. Both are hooks of struct game. */
#pragma once

#include "node/room/game.h"

int64_t bot_job_question(const void *state);
struct job *bot_job_think(const void *state, struct table *table);
