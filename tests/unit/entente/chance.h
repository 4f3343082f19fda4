/* Random legal orders, for the tests that need an opponent or a position. */
#pragma once

#include "common/rng.h"
#include "node/games/entente/rules/legal.h"

#include <string.h>

static inline uint8_t random_neighbour(int place, struct rng *rng)
{
    int kind = ARMY + (int)rng_below(rng, 2);
    const uint8_t *exits = atlas[place].exits[atlas_fits(kind, place) ? kind : ARMY + FLEET - kind];
    return exits[rng_below(rng, strlen((const char *)exits))];
}

/* An order that names places near this one. It may well be illegal. */
static inline struct order random_order(int power, int place, struct rng *rng)
{
    static const uint8_t verbs[] = {HOLD,    MOVE,    MOVE,   MOVE,   MOVE,  SUPPORT, SUPPORT,
                                    SUPPORT, SUPPORT, CONVOY, CONVOY, BUILD, DISBAND};
    struct order order = {.verb = verbs[rng_below(rng, sizeof verbs)],
                          .unit = {ARMY + rng_below(rng, 2), power, place}};
    if (order.verb == MOVE || order.verb == SUPPORT || order.verb == CONVOY)
        order.to = random_neighbour(place, rng);
    if (order.verb == MOVE && atlas_is_sea(order.to) && !rng_below(rng, 2))
        order.to = random_neighbour(order.to, rng);
    if (order.verb == SUPPORT || order.verb == CONVOY)
        order.other.place = random_neighbour(order.verb == SUPPORT ? order.to : place, rng);
    if (order.verb == SUPPORT && !rng_below(rng, 4)) {
        order.other.place = order.to;
        order.to = NOWHERE;
    }
    return order;
}

/* Appends one legal order for each unit or build site of the power; returns the new count. */
static inline size_t add_random_orders(const struct board *board, int power, struct rng *rng,
                                       struct order *orders, size_t count)
{
    int due = board->stage == ADJUSTMENTS ? board_adjustment(board, power) : 0;
    EACH_PROVINCE (province) {
        struct unit unit =
            board->stage == RETREATS ? board->dislodged[province].unit : board->units[province];
        bool wanted = due > 0 ? board_can_build(board, power, province)
                              : unit.power == power && (due || board->stage != ADJUSTMENTS);
        if (!wanted)
            continue;
        do
            orders[count] = random_order(power, unit.kind ? unit.place : province, rng);
        while (legal_check(board, &orders[count]));
        count++;
    }
    return count;
}
