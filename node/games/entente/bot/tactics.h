/* A bot's orders for a movement phase. */
#pragma once

#include "node/games/entente/bot/outlook.h"
#include "node/games/entente/bot/strategy.h"

/* By rule of thumb: each unit makes for the best place near it, or helps a friend into it. */
void tactics_sketch(const struct board *board, const struct outlook *outlook, struct rng *rng,
                    struct strategy *strategy);

/*
 * Sketches `guesses` sets of orders for the other powers, then tries `trials` small changes to the
 * strategy, and keeps each that the adjudicator shows to do better against those guesses.
 */
void tactics_improve(const struct board *board, const struct outlook *outlook, int guesses,
                     int trials, struct rng *rng, struct strategy *strategy);
