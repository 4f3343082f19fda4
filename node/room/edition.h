/* How a room moves from one edition of its game to another. */
#pragma once

#include "node/room/state.h"

/* The edition in which the room's next game would begin, until this step ends. NULL if the game has
 * been removed. */
const struct playable *edition_current(struct table *table);

/* Why those who are seated could not play this edition, or NULL. It may write to table_detail. */
const char *edition_misfit(struct table *table, const struct game *game);

/* How many seats the room would have under this edition. */
int edition_capacity(const struct room *room, const struct game *game);

/* Moves a lobby, whose players must fit, to the current edition. If that is another, the last
 * game's state goes. */
void edition_take_current(struct table *table);

/* Moves a running game to the current edition, or returns why not, having changed nothing. */
const char *edition_upgrade(struct table *table);

bool edition_apply(void *room, const struct fact *fact);
