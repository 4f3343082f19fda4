/*
 * A shelf for tests. It frees an edition as soon as that is neither current nor on loan, so the
 * sanitizer sees any use of one that was given back.
 */
#pragma once

#include "node/room/room.h"

enum { RACK_EDITIONS_MAX = 8 };

struct rack {
    struct shelf shelf;
    struct racked *editions[RACK_EDITIONS_MAX], *current;
};

struct rack rack_empty(void);
/* Makes a copy of the game the current edition. */
void rack_deploy(struct rack *rack, struct game game, const char *edition);
/* No edition is current any more. */
void rack_remove(struct rack *rack);
int rack_count(const struct rack *rack);
