#include "node/games/entente/rules/board.h"

struct board board_opening(void)
{
    struct board board = {.year = FIRST_YEAR, .season = SPRING, .stage = MOVEMENT};
    EACH_PLACE (place) {
        int province = province_of(place);
        board.owners[province] = atlas[province].home;
        if (atlas[place].start)
            board.units[province] = (struct unit){atlas[place].start, atlas[province].home, place};
    }
    return board;
}

int board_count_units(const struct board *board, int power)
{
    int count = 0;
    EACH_PROVINCE (province)
        count += (board->units[province].power == power) +
                 (board->dislodged[province].unit.power == power);
    return count;
}

int board_count_centres(const struct board *board, int power)
{
    int count = 0;
    EACH_PROVINCE (province)
        count += board->owners[province] == power;
    return count;
}

bool board_survives(const struct board *board, int power)
{
    return board_count_centres(board, power) > 0;
}

bool board_can_build(const struct board *board, int power, int province)
{
    return atlas[province].home == power && board->owners[province] == power &&
           !board->units[province].kind;
}

int board_adjustment(const struct board *board, int power)
{
    int due = board_count_centres(board, power) - board_count_units(board, power);
    int sites = 0;
    EACH_PROVINCE (province)
        sites += board_can_build(board, power, province);
    return due < sites ? due : sites;
}

bool board_has_orders_for(const struct board *board, int power)
{
    if (board->stage == MOVEMENT)
        return board_count_units(board, power) > 0;
    if (board->stage == ADJUSTMENTS)
        return board_adjustment(board, power) != 0;
    EACH_PROVINCE (province)
        if (board->dislodged[province].unit.power == power)
            return true;
    return false;
}

bool board_dislodge(struct board *board, struct unit unit, int attacked_from,
                    const bool standoffs[PROVINCES_END])
{
    struct dislodged dislodged = {.unit = unit};
    int count = 0;
    EACH_EXIT (exit, unit.kind, unit.place) {
        int province = province_of(*exit);
        if (!board->units[province].kind && !standoffs[province] && province != attacked_from)
            dislodged.retreats[count++] = *exit;
    }
    if (count)
        board->dislodged[province_of(unit.place)] = dislodged;
    return count > 0;
}

void board_take_centres(struct board *board)
{
    EACH_PROVINCE (province)
        if (atlas[province].centre && board->units[province].kind)
            board->owners[province] = board->units[province].power;
}

static void step(struct board *board)
{
    if (board->stage == MOVEMENT) {
        board->stage = RETREATS;
    } else if (board->season == SPRING) {
        board->season = AUTUMN;
        board->stage = MOVEMENT;
    } else if (board->season == AUTUMN) {
        board_take_centres(board);
        board->season = WINTER;
        board->stage = ADJUSTMENTS;
    } else {
        board->year++;
        board->season = SPRING;
        board->stage = MOVEMENT;
    }
}

static bool anyone_has_orders(const struct board *board)
{
    EACH_POWER (power)
        if (board_has_orders_for(board, power))
            return true;
    return false;
}

void board_advance(struct board *board)
{
    do
        step(board);
    while (board->stage != MOVEMENT && !anyone_has_orders(board));
}
