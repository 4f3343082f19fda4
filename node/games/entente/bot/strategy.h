/* The bots' play. They neither talk nor see anyone's orders. */
#pragma once

#include "common/rng.h"
#include "node/games/entente/rules/order.h"

/* A power's orders, by province. An entry with no unit is unused. */
struct strategy {
    struct order orders[PROVINCES_END];
};

/* SKILL_QUICK does no search, so it is fit for an event loop; the others belong on a worker. */
enum skill { SKILL_QUICK, SKILL_FAIR, SKILL_STRONG };

/* Legal orders for the board's phase. The same seed gives the same orders. */
void strategy_choose(const struct board *board, int power, enum skill skill, struct rng *rng,
                     struct strategy *strategy);
