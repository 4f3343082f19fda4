/*
 * A shelf for tests. It frees an edition as soon as that is neither current nor on loan, so the
 * sanitizer sees any use of one that was given back.
 */
#pragma once

#include "node/room/room.h"

enum { STOCK_EDITIONS_MAX = 8 };

struct stock {
    struct shelf shelf;
    struct stocked *editions[STOCK_EDITIONS_MAX], *current;
};

struct stock stock_empty(void);
/* Makes a copy of the game the current edition. */
void stock_deploy(struct stock *stock, struct game game, const char *edition);
/* No edition is current any more. */
void stock_remove(struct stock *stock);
int stock_count(const struct stock *stock);
