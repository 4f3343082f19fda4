/* What a position is worth to one power. */
#pragma once

#include "node/games/entente/rules/board.h"

struct outlook {
    int power;
    bool autumn; /* centres change hands after this movement */
    /* The worth of a unit there: centres to win or defend draw units, less with each move. */
    int pull[UNIT_KINDS_END][PLACES_END];
    int threats[PROVINCES_END]; /* how many foreign units could move in */
};

void outlook_assess(struct outlook *outlook, const struct board *board, int power);

/* Scores the board as a movement phase has left it. */
int outlook_score(const struct outlook *outlook, const struct board *after);
