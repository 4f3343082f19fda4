#include "node/games/entente/bot/outlook.h"

#include <string.h>

/* Only the proportions matter. */
enum {
    PULL_UNOWNED = 100,
    PULL_FOREIGN = 80,
    PULL_THREATENED = 50,
    PULL_ROUNDS = 7,
    CENTRE_IN_SPRING = 150,
    CENTRE_IN_AUTUMN = 600,
    UNIT_ON_BOARD = 150,
    UNIT_IN_RETREAT = 100,
    FOREIGN_UNIT_DISLODGED = 25,
};

static int prize(const struct outlook *outlook, const struct board *board, int province)
{
    if (!atlas[province].centre)
        return 0;
    if (board->owners[province] == outlook->power)
        return outlook->threats[province] ? PULL_THREATENED : 0;
    return board->owners[province] ? PULL_FOREIGN : PULL_UNOWNED;
}

/* A place is worth its own prize, half of its best neighbour's worth and a little of the rest. */
static void spread_pull(int pull[PLACES_END], const int prizes[PROVINCES_END], int kind)
{
    for (int round = 0; round < PULL_ROUNDS; round++) {
        int before[PLACES_END];
        memcpy(before, pull, sizeof before);
        EACH_PLACE (place) {
            int best = 0, sum = 0;
            EACH_EXIT (exit, kind, place) {
                best = before[*exit] > best ? before[*exit] : best;
                sum += before[*exit];
            }
            pull[place] = prizes[province_of(place)] + best / 2 + sum / 24;
        }
    }
}

void outlook_assess(struct outlook *outlook, const struct board *board, int power)
{
    *outlook = (struct outlook){.power = power, .autumn = board->season == AUTUMN};
    EACH_PROVINCE (province) {
        struct unit unit = board->units[province];
        if (unit.kind && unit.power != power)
            EACH_EXIT (exit, unit.kind, unit.place)
                outlook->threats[province_of(*exit)]++;
    }
    int prizes[PROVINCES_END] = {0};
    EACH_PROVINCE (province)
        prizes[province] = prize(outlook, board, province);
    spread_pull(outlook->pull[ARMY], prizes, ARMY);
    spread_pull(outlook->pull[FLEET], prizes, FLEET);
}

int outlook_score(const struct outlook *outlook, const struct board *after)
{
    int score = 0;
    EACH_PROVINCE (province) {
        struct unit unit = after->units[province], beaten = after->dislodged[province].unit;
        int holder = unit.kind ? unit.power : after->owners[province];
        if (atlas[province].centre && holder == outlook->power)
            score += outlook->autumn ? CENTRE_IN_AUTUMN : CENTRE_IN_SPRING;
        if (unit.power == outlook->power)
            score += UNIT_ON_BOARD + outlook->pull[unit.kind][unit.place];
        if (beaten.power == outlook->power)
            score += UNIT_IN_RETREAT;
        else if (beaten.kind && unit.power == outlook->power)
            score += FOREIGN_UNIT_DISLODGED;
    }
    return score;
}
