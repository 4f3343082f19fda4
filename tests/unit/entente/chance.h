/* Random legal orders, for the tests that need an opponent or a position. */
#pragma once

#include "common/rng.h"
#include "node/games/entente/rules/legal.h"

/* Appends one legal order for each unit or build site of the power; returns the new count. */
static inline size_t add_random_orders(const struct board *board, int power, struct rng *rng,
                                       struct order *orders, size_t count)
{
    static struct order choices[LEGAL_ORDERS_MAX];
    EACH_PROVINCE (province) {
        size_t found = legal_orders(board, power, province, choices);
        if (!found)
            continue;
        /* The verb is drawn first, or the many supports would crowd out the few moves. */
        int verb = choices[rng_below(rng, found)].verb;
        if (board->stage == MOVEMENT && rng_below(rng, 2))
            verb = MOVE;
        do
            orders[count] = choices[rng_below(rng, found)];
        while (orders[count].verb != verb);
        count++;
    }
    return count;
}
