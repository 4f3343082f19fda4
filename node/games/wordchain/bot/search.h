/*
 * The hard bot's look-ahead: alpha-beta over links, deepened until a budget of positions is spent.
 * It counts positions and not time, so a seed fixes its answer. With more than two players it takes
 * the rest for one opponent, since a dead end fells them all.
 */
#pragma once

#include "node/games/wordchain/words/position.h"

/* A legal reply that is not withheld, or KEY_ABSENT if there is none. */
uint32_t search_best_word(const struct position *position, struct rng *rng);
