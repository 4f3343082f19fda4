/* From the words that a player typed to the thing that they mean. */
#pragma once

#include "node/games/world/play/tell.h"

/* Where to search, in this order. */
enum reach {
    REACH_CARRIED = 1 << 0,
    REACH_PLAYERS = 1 << 1,
    REACH_NPCS = 1 << 2,
    REACH_FLOOR = 1 << 3,
    REACH_NEAR = REACH_CARRIED | REACH_PLAYERS | REACH_NPCS | REACH_FLOOR,
};

/* Each gives NULL if nothing fits. A whole name wins over a part of one; "#12" is an id. */
const struct thing *find_near(const struct scene *scene, const char *typed, enum reach reach);
const struct thing *find_held(const struct thing *holder, const char *typed);
/* By "here", a direction from here, or the place's key. */
const struct thing *find_place(const struct scene *scene, const char *typed);

/* Ends `text` at the first `divider` and returns what follows, both without the spaces between.
 * NULL, with `text` as it was, if there is none. */
char *split_at(char *text, const char *divider);
/* Ends `text` after its first word and returns the rest, which may be empty. */
char *split_word(char *text);
