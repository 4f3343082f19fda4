#include "node/games/entente/bot/tactics.h"

#include "common/mem.h"
#include "node/games/entente/rules/adjudicate.h"
#include "node/games/entente/rules/legal.h"

#include <stdlib.h>

struct forces {
    struct unit units[PROVINCES_END];
    int count;
};

static void muster(const struct board *board, int power, struct rng *rng, struct forces *forces)
{
    forces->count = 0;
    EACH_PROVINCE (province) {
        if (board->units[province].power != power)
            continue;
        uint32_t slot = rng_below(rng, ++forces->count); /* shuffled as they come */
        forces->units[forces->count - 1] = board->units[province];
        struct unit swapped = forces->units[slot];
        forces->units[slot] = board->units[province];
        forces->units[forces->count - 1] = swapped;
    }
}

static struct order *order_for(struct strategy *strategy, struct unit unit)
{
    return &strategy->orders[province_of(unit.place)];
}

/* The province in which the ordered unit means to end up. */
static int goal_of(const struct order *order)
{
    return province_of(order->verb == MOVE ? order->to : order->unit.place);
}

static struct order go(struct unit unit, int place)
{
    if (place == unit.place)
        return (struct order){.verb = HOLD, .unit = unit};
    return (struct order){.verb = MOVE, .unit = unit, .to = place};
}

static struct order back_up(struct unit unit, const struct order *order)
{
    int to = order->verb == MOVE ? goal_of(order) : NOWHERE;
    return (struct order){.verb = SUPPORT, .unit = unit, .other = order->unit, .to = to};
}

static bool is_disputed(const struct board *board, const struct outlook *outlook, int province)
{
    int occupier = board->units[province].power;
    if (occupier == outlook->power)
        return outlook->threats[province] > 1;
    return occupier || outlook->threats[province];
}

void tactics_sketch(const struct board *board, const struct outlook *outlook, struct rng *rng,
                    struct strategy *strategy)
{
    const struct order *claims[PROVINCES_END] = {0};
    struct forces forces;
    muster(board, outlook->power, rng, &forces);
    for (int i = 0; i < forces.count; i++) {
        struct unit unit = forces.units[i];
        uint8_t places[1 + EXITS_SIZE] = {unit.place};
        memcpy(places + 1, atlas[unit.place].exits[unit.kind], EXITS_SIZE);

        struct order *order = order_for(strategy, unit);
        *order = go(unit, unit.place);
        int best = -1;
        for (const uint8_t *place = places; *place; place++) {
            int province = province_of(*place);
            const struct order *claim = claims[province];
            bool here = *place == unit.place;
            bool friend_undecided = !here && board->units[province].power == unit.power &&
                                    !strategy->orders[province].unit.kind;
            if (friend_undecided || (claim && (here || !is_disputed(board, outlook, province))))
                continue;
            int worth = (outlook->pull[unit.kind][*place] + 1) * (60 + (int)rng_below(rng, 40));
            /* A centre is not won until the autumn is over. */
            if (here && outlook->autumn && atlas[province].centre &&
                board->owners[province] != unit.power)
                worth *= 3;
            if (worth > best) {
                best = worth;
                *order = claim ? back_up(unit, claim) : go(unit, *place);
            }
        }
        claims[goal_of(order)] = order;
    }
}

/* Sends an army to some shore by way of its power's own fleets, if they reach one. */
static void try_convoy(const struct board *board, struct unit army, struct rng *rng,
                       struct strategy *strategy)
{
    bool fleets[PROVINCES_END] = {0}, chain[PROVINCES_END];
    EACH_PROVINCE (province)
        fleets[province] = board->units[province].power == army.power && atlas_is_sea(province);
    legal_sea_route(fleets, army.place, army.place, chain);

    int shore = NOWHERE, seen = 0;
    EACH_PROVINCE (sea)
        EACH_EXIT (exit, FLEET, chain[sea] ? sea : NOWHERE)
            if (!atlas_is_sea(*exit) && province_of(*exit) != army.place &&
                !atlas_reaches(ARMY, army.place, province_of(*exit)) && !rng_below(rng, ++seen))
                shore = province_of(*exit);
    if (!shore)
        return;

    *order_for(strategy, army) = go(army, shore);
    EACH_PROVINCE (sea) {
        if (!chain[sea])
            continue;
        chain[sea] = false;
        if (legal_sea_route(chain, army.place, shore, NULL))
            continue; /* this fleet can be spared */
        chain[sea] = true;
        strategy->orders[sea] =
            (struct order){.verb = CONVOY, .unit = board->units[sea], .other = army, .to = shore};
    }
}

/* Supports and convoys for what is no longer ordered become holds. */
static void drop_stale_help(const struct forces *forces, struct strategy *strategy)
{
    for (int i = 0; i < forces->count; i++) {
        struct order *order = order_for(strategy, forces->units[i]);
        if (order->verb != SUPPORT && order->verb != CONVOY)
            continue;
        if (back_up(order->unit, order_for(strategy, order->other)).to != order->to)
            *order = go(order->unit, order->unit.place);
    }
}

/* Gives one unit a new order, or leaves it be, and may call its neighbours to back it up. */
static void vary(const struct board *board, const struct forces *forces, struct rng *rng,
                 struct strategy *strategy)
{
    struct unit unit = forces->units[rng_below(rng, forces->count)];
    struct order *order = order_for(strategy, unit);
    const uint8_t *exits = atlas[unit.place].exits[unit.kind];
    int pick = exits[rng_below(rng, strlen((const char *)exits) + 1)];
    uint32_t roll = rng_below(rng, 8);
    if (roll == 0 && unit.kind == ARMY)
        try_convoy(board, unit, rng, strategy);
    else if (roll > 1)
        *order = go(unit, pick ? pick : unit.place);

    bool rally = roll == 1 || rng_below(rng, 2);
    for (int i = 0; i < forces->count && rally; i++) {
        struct unit friend = forces->units[i];
        if (friend.place != unit.place && order_for(strategy, friend)->verb != CONVOY &&
            atlas_reaches(friend.kind, friend.place, goal_of(order)) && rng_below(rng, 3))
            *order_for(strategy, friend) = back_up(friend, order);
    }
    drop_stale_help(forces, strategy);
}

/* The strategy's score against all the guesses. Its orders are legal, so they skip the checks. */
static int rehearse(const struct board *board, const struct outlook *outlook,
                    const struct strategy *strategy, const struct strategy *guesses, int count)
{
    int score = 0;
    for (int i = 0; i < count; i++) {
        struct board after = *board;
        struct report report = {0};
        EACH_PROVINCE (province) {
            bool own = board->units[province].power == outlook->power;
            report.entries[province].order = (own ? strategy : &guesses[i])->orders[province];
        }
        adjudicate_movement(&after, &report);
        score += outlook_score(outlook, &after);
    }
    /* Between equals, a support is better than a plain hold. */
    EACH_PROVINCE (province)
        score += strategy->orders[province].verb == SUPPORT;
    return score;
}

/* A unit that was to be convoyed may have lost its fleets to another errand. */
static bool all_can_sail(const struct forces *forces, struct strategy *strategy)
{
    for (int i = 0; i < forces->count; i++) {
        const struct order *move = order_for(strategy, forces->units[i]);
        if (move->verb != MOVE || atlas_reaches(move->unit.kind, move->unit.place, goal_of(move)))
            continue;
        bool fleets[PROVINCES_END] = {0};
        EACH_PROVINCE (sea)
            fleets[sea] = strategy->orders[sea].verb == CONVOY &&
                          strategy->orders[sea].other.place == move->unit.place;
        if (!legal_sea_route(fleets, move->unit.place, move->to, NULL))
            return false;
    }
    return true;
}

void tactics_improve(const struct board *board, const struct outlook *outlook, int guesses,
                     int trials, struct rng *rng, struct strategy *strategy)
{
    struct forces forces;
    muster(board, outlook->power, rng, &forces);
    if (!forces.count)
        return;

    struct strategy *guessed = xcalloc(guesses, sizeof *guessed);
    EACH_POWER (power) {
        struct outlook theirs;
        outlook_assess(&theirs, board, power);
        for (int i = 0; i < guesses && power != outlook->power; i++)
            tactics_sketch(board, &theirs, rng, &guessed[i]);
    }

    int best = rehearse(board, outlook, strategy, guessed, guesses);
    for (int trial = 0; trial < trials; trial++) {
        struct strategy candidate = *strategy;
        vary(board, &forces, rng, &candidate);
        if (memcmp(&candidate, strategy, sizeof candidate) == 0 ||
            !all_can_sail(&forces, &candidate))
            continue;
        int score = rehearse(board, outlook, &candidate, guessed, guesses);
        if (score >= best) {
            best = score;
            *strategy = candidate;
        }
    }
    free(guessed);
}
