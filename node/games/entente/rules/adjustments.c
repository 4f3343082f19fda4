/* Winter: builds, and disbands both ordered and forced. */
#include "node/games/entente/rules/adjudicate.h"

struct search {
    uint8_t queue[PLACES_END];
    int count;
    uint8_t moves[PLACES_END]; /* plus one, so that 0 is "not reached" */
};

static void reach_exits(struct search *search, int kind, int place, int moves)
{
    EACH_EXIT (exit, kind, place) {
        if (!search->moves[*exit]) {
            search->moves[*exit] = moves;
            search->queue[search->count++] = *exit;
        }
    }
}

/* Moves to the nearest home centre. A fleet keeps to the water; an army may cross it. */
static int distance_home(struct unit unit)
{
    struct search search = {.queue = {unit.place}, .count = 1};
    search.moves[unit.place] = 1;
    for (int head = 0; head < search.count; head++) {
        int here = search.queue[head], moves = search.moves[here];
        if (atlas[province_of(here)].home == unit.power)
            return moves - 1;
        reach_exits(&search, FLEET, here, moves + 1);
        if (unit.kind == FLEET)
            continue;
        reach_exits(&search, ARMY, province_of(here), moves + 1);
        for (int coast = PROVINCES_END; coast < PLACES_END; coast++)
            if (province_of(coast) == province_of(here))
                reach_exits(&search, FLEET, coast, moves + 1);
    }
    return PLACES_END;
}

/* Those ordered to disband go first; then the farthest from home, fleets, and the first by name. */
static bool goes_before(const struct report *report, struct unit a, struct unit b)
{
    bool a_ordered = report->entries[province_of(a.place)].order.unit.kind;
    bool b_ordered = report->entries[province_of(b.place)].order.unit.kind;
    if (a_ordered != b_ordered)
        return a_ordered;
    int farther = distance_home(a) - distance_home(b);
    if (farther)
        return farther > 0;
    if (a.kind != b.kind)
        return a.kind == FLEET;
    return strcmp(atlas[a.place].name, atlas[b.place].name) < 0;
}

static struct unit next_to_go(const struct board *board, const struct report *ordered, int power)
{
    struct unit chosen = {0};
    EACH_PROVINCE (province) {
        struct unit unit = board->units[province];
        if (unit.power == power && (!chosen.kind || goes_before(ordered, unit, chosen)))
            chosen = unit;
    }
    return chosen;
}

void adjudicate_adjustments(struct board *board, struct report *report)
{
    const struct report ordered = *report;
    *report = (struct report){0};
    EACH_POWER (power) {
        int due = board_adjustment(board, power);
        for (int province = 1; province < PROVINCES_END && due > 0; province++) {
            struct order order = ordered.entries[province].order;
            if (order.unit.power == power) {
                board->units[province] = order.unit;
                report->entries[province].order = order;
                due--;
            }
        }
        for (; due < 0; due++) {
            struct unit unit = next_to_go(board, &ordered, power);
            int province = province_of(unit.place);
            board->units[province] = (struct unit){0};
            report->entries[province].order = (struct order){.verb = DISBAND, .unit = unit};
        }
    }
}
