/* The rules: decides what happens, and records it as facts. */
#pragma once

#include "node/games/wordchain/match.h"
#include "node/games/wordchain/words/position.h"

/* What the mover faces. It borrows from the match, until the next fact. */
struct position referee_position(const struct match *match);

/* The mover plays a word that is known to be legal. */
void referee_accept(const struct match *match, struct table *table, uint32_t word);

/* Puts a player out, and ends the game if one is left. */
void referee_put_out(const struct match *match, struct table *table, int seat, enum fate fate);

/* The game's commands, and its `start`, `left` and `expire`. */
extern const struct command referee_commands[];
void referee_start(const void *state, struct table *table);
void referee_left(const void *state, struct table *table, int player);
void referee_expire(const void *state, struct table *table);
