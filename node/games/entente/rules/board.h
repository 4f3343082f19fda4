/* A position: whose units stand where, who owns each centre, and which phase comes next. */
#pragma once

#include "node/games/entente/rules/atlas.h"

enum { FIRST_YEAR = 1901, CENTRES_TO_WIN = 18 };

enum season { SPRING, AUTUMN, WINTER, SEASONS_END };
enum board_stage { MOVEMENT, RETREATS, ADJUSTMENTS, STAGES_END };

struct unit {
    uint8_t kind; /* NO_UNIT, and the rest zero, where there is none */
    uint8_t power;
    uint8_t place;
};

/* A plain value. Its arrays are indexed by province. */
struct board {
    int year;
    enum season season;
    enum board_stage stage;
    struct unit units[PROVINCES_END];
    struct dislodged {
        struct unit unit;
        uint8_t retreats[EXITS_SIZE]; /* places, up to a NOWHERE */
    } dislodged[PROVINCES_END];
    uint8_t owners[PROVINCES_END];
};

/* Spring 1901. */
struct board board_opening(void);

int board_count_units(const struct board *board, int power);
int board_count_centres(const struct board *board, int power);
bool board_survives(const struct board *board, int power);

/* Whether this is an empty home centre that the power still owns. */
bool board_can_build(const struct board *board, int power, int province);

/* How many units the power may build this winter or, if negative, must disband. */
int board_adjustment(const struct board *board, int power);

bool board_has_orders_for(const struct board *board, int power);

/*
 * Notes where a beaten unit may retreat, once `units` shows the end of the movement phase: not to
 * `attacked_from` (NOWHERE after an attack by convoy), nor to a province left empty by a standoff.
 * Returns false, noting nothing, if there is no such place.
 */
bool board_dislodge(struct board *board, struct unit unit, int attacked_from,
                    const bool standoffs[PROVINCES_END]);

/* Gives each centre with a unit in it to that unit's power. */
void board_take_centres(struct board *board);

/* Goes on to the next phase in which anyone has something to order. Centres change hands as autumn
 * ends. */
void board_advance(struct board *board);
