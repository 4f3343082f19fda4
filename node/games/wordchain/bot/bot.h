/* A bot's turn: the game's `question` and `think`. */
#pragma once

#include "node/room/game.h"

int64_t wordchain_question(const void *state);
struct job *wordchain_think(const void *state, struct table *table);
