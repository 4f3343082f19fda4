#include "node/games/entente/bot/strategy.h"

#include "node/games/entente/bot/tactics.h"

#include <limits.h>

/* Effort is counted, not timed, so that a seed gives the same game on any machine. */
static const struct {
    int guesses, trials_per_unit;
} efforts[] = {
    [SKILL_FAIR] = {3, 15},
    [SKILL_STRONG] = {10, 50},
};

static void retreat(const struct board *board, const struct outlook *outlook,
                    struct strategy *strategy)
{
    bool taken[PROVINCES_END] = {0};
    EACH_PROVINCE (province) {
        struct unit unit = board->dislodged[province].unit;
        if (unit.power != outlook->power)
            continue;
        const int *pull = outlook->pull[unit.kind];
        int best = NOWHERE;
        for (const uint8_t *place = board->dislodged[province].retreats; *place; place++)
            if (!taken[province_of(*place)] && (!best || pull[*place] > pull[best]))
                best = *place;
        taken[province_of(best)] = true;
        strategy->orders[province] =
            (struct order){.verb = best ? MOVE : DISBAND, .unit = unit, .to = best};
    }
}

/* Builds where the pull is strongest, leaning to the kind of unit of which the power has fewer. */
static void build_one(const struct board *board, const struct outlook *outlook, struct rng *rng,
                      struct strategy *strategy)
{
    int have[UNIT_KINDS_END] = {0}, best = -1;
    EACH_PROVINCE (province) {
        have[board->units[province].kind] += board->units[province].power == outlook->power;
        have[strategy->orders[province].unit.kind]++;
    }
    struct unit chosen = {0};
    EACH_PLACE (place) {
        int province = province_of(place);
        if (!board_can_build(board, outlook->power, province) ||
            strategy->orders[province].unit.kind)
            continue;
        for (int kind = ARMY; kind <= FLEET; kind++) {
            int worth = (outlook->pull[kind][place] + 30) * (80 + (int)rng_below(rng, 40)) /
                        (2 + have[kind]);
            if (atlas_fits(kind, place) && worth > best) {
                best = worth;
                chosen = (struct unit){kind, outlook->power, place};
            }
        }
    }
    strategy->orders[province_of(chosen.place)] = (struct order){.verb = BUILD, .unit = chosen};
}

static void disband_one(const struct board *board, const struct outlook *outlook,
                        struct strategy *strategy)
{
    struct unit chosen = {0};
    int least = INT_MAX;
    EACH_PROVINCE (province) {
        struct unit unit = board->units[province];
        if (unit.power == outlook->power && !strategy->orders[province].unit.kind &&
            outlook->pull[unit.kind][unit.place] < least) {
            least = outlook->pull[unit.kind][unit.place];
            chosen = unit;
        }
    }
    strategy->orders[province_of(chosen.place)] = (struct order){.verb = DISBAND, .unit = chosen};
}

void strategy_choose(const struct board *board, int power, enum skill skill, struct rng *rng,
                     struct strategy *strategy)
{
    struct outlook outlook;
    outlook_assess(&outlook, board, power);
    *strategy = (struct strategy){0};

    if (board->stage == MOVEMENT) {
        int trials = efforts[skill].trials_per_unit * board_count_units(board, power);
        tactics_sketch(board, &outlook, rng, strategy);
        if (trials)
            tactics_improve(board, &outlook, efforts[skill].guesses, trials, rng, strategy);
    } else if (board->stage == RETREATS) {
        retreat(board, &outlook, strategy);
    } else {
        int due = board_adjustment(board, power);
        for (; due > 0; due--)
            build_one(board, &outlook, rng, strategy);
        for (; due < 0; due++)
            disband_one(board, &outlook, strategy);
    }
}
