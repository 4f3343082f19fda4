#include "node/games/entente/rules/legal.h"

/* Marks in `reached` the seas with fleets that are joined to `sea` by others. */
static void spread(const bool fleets[PROVINCES_END], int sea, bool reached[PROVINCES_END])
{
    if (!fleets[sea] || reached[sea])
        return;
    reached[sea] = true;
    EACH_EXIT (exit, FLEET, sea)
        spread(fleets, province_of(*exit), reached);
}

static bool touches(const bool seas[PROVINCES_END], int province)
{
    EACH_PROVINCE (sea)
        if (seas[sea] && atlas_reaches(FLEET, sea, province))
            return true;
    return false;
}

bool legal_sea_route(const bool fleets[PROVINCES_END], int from, int to, bool *chain)
{
    bool reached[PROVINCES_END] = {0};
    EACH_PROVINCE (sea)
        if (fleets[sea] && atlas_reaches(FLEET, sea, from))
            spread(fleets, sea, reached);
    if (chain)
        memcpy(chain, reached, sizeof reached);
    return from != to && !atlas_is_sea(to) && touches(reached, to);
}

static void find_fleets_at_sea(const struct board *board, bool fleets[PROVINCES_END])
{
    fleets[NOWHERE] = false;
    EACH_PROVINCE (province)
        fleets[province] = board->units[province].kind && atlas_is_sea(province);
}

/* `busy` is a fleet that has something else to do, or NOWHERE. */
static bool could_sail(const struct board *board, struct unit unit, int to, int busy)
{
    bool fleets[PROVINCES_END];
    find_fleets_at_sea(board, fleets);
    fleets[busy] = false;
    return unit.kind == ARMY && legal_sea_route(fleets, unit.place, to, NULL);
}

/* Settles which of `exits` is meant by `*to`, which may leave its coast out. */
static const char *choose_exit(const uint8_t *exits, uint8_t *to)
{
    int chosen = NOWHERE;
    for (; *exits; exits++) {
        if (*exits != *to && province_of(*exits) != *to)
            continue;
        if (chosen)
            return "coast_needed";
        chosen = *exits;
    }
    if (!chosen)
        return "unreachable";
    *to = chosen;
    return NULL;
}

static const char *check_move(const struct board *board, struct order *order)
{
    struct unit unit = order->unit;
    if (unit.kind == FLEET) {
        order->via_convoy = false;
        return choose_exit(atlas[unit.place].exits[FLEET], &order->to);
    }
    order->to = province_of(order->to);
    if (atlas_reaches(ARMY, unit.place, order->to))
        return NULL;
    order->via_convoy = false; /* it goes without saying */
    return could_sail(board, unit, order->to, NOWHERE) ? NULL : "unreachable";
}

static const char *check_support(const struct board *board, struct order *order)
{
    struct unit unit = order->unit, other = order->other;
    if (province_of(order->to) == province_of(other.place))
        return "cannot_support";
    if (other.kind == ARMY)
        order->to = province_of(order->to);
    int target = province_of(order->to ? order->to : other.place);
    if (other.place == unit.place || !atlas_reaches(unit.kind, unit.place, target))
        return "cannot_support";
    if (!order->to || atlas_reaches(other.kind, other.place, target) ||
        could_sail(board, other, target, province_of(unit.place)))
        return NULL;
    return "cannot_support";
}

static const char *check_convoy(const struct board *board, struct order *order)
{
    bool fleets[PROVINCES_END], chain[PROVINCES_END] = {0};
    find_fleets_at_sea(board, fleets);
    spread(fleets, province_of(order->unit.place), chain);
    order->to = province_of(order->to);
    if (order->other.kind == ARMY && legal_sea_route(chain, order->other.place, order->to, NULL))
        return NULL;
    return "cannot_convoy";
}

static const char *check_movement(const struct board *board, struct order *order)
{
    if (order->verb == HOLD)
        return NULL;
    if (order->verb == MOVE)
        return check_move(board, order);
    struct unit other = board->units[province_of(order->other.place)];
    if (!other.kind)
        return "no_other_unit";
    order->other = other;
    return order->verb == SUPPORT ? check_support(board, order) : check_convoy(board, order);
}

static const char *check_retreat(const struct board *board, struct order *order)
{
    if (order->verb == DISBAND)
        return NULL;
    order->via_convoy = false;
    if (order->unit.kind == ARMY)
        order->to = province_of(order->to);
    const uint8_t *retreats = board->dislodged[province_of(order->unit.place)].retreats;
    const char *fault = choose_exit(retreats, &order->to);
    return fault && strcmp(fault, "unreachable") == 0 ? "cannot_retreat" : fault;
}

static bool has_two_coasts(int province)
{
    for (int coast = PROVINCES_END; coast < PLACES_END; coast++)
        if (province_of(coast) == province)
            return true;
    return false;
}

static const char *check_build(const struct board *board, struct unit *unit)
{
    int province = province_of(unit->place);
    if (board_adjustment(board, unit->power) <= 0 || !board_can_build(board, unit->power, province))
        return "cannot_build";
    if (!unit->kind && unit->place != province)
        unit->kind = FLEET;
    if (!unit->kind && (atlas_fits(FLEET, province) || has_two_coasts(province)))
        return "kind_needed";
    if (unit->kind != FLEET) {
        *unit = (struct unit){ARMY, unit->power, province};
        return NULL;
    }
    if (atlas_fits(FLEET, unit->place))
        return NULL;
    return has_two_coasts(province) ? "coast_needed" : "cannot_build";
}

const char *legal_check(const struct board *board, struct order *order)
{
    static const bool allowed[STAGES_END][DISBAND + 1] = {
        [MOVEMENT] = {[HOLD] = true, [MOVE] = true, [SUPPORT] = true, [CONVOY] = true},
        [RETREATS] = {[MOVE] = true, [DISBAND] = true},
        [ADJUSTMENTS] = {[BUILD] = true, [DISBAND] = true},
    };
    if (!allowed[board->stage][order->verb])
        return "wrong_phase";
    if (order->verb == BUILD)
        return check_build(board, &order->unit);

    int province = province_of(order->unit.place);
    struct unit unit =
        board->stage == RETREATS ? board->dislodged[province].unit : board->units[province];
    if (!unit.kind)
        return "no_unit";
    if (unit.power != order->unit.power)
        return "not_yours";
    order->unit = unit;

    if (board->stage == MOVEMENT)
        return check_movement(board, order);
    if (board->stage == RETREATS)
        return check_retreat(board, order);
    return board_adjustment(board, unit.power) < 0 ? NULL : "cannot_disband";
}
