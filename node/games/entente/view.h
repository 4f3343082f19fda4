/* What is shown of a game. These are the hooks of the same names in struct game. */
#pragma once

#include "node/room/game.h"

void entente_view(const void *state, struct buf *out);
void entente_private_view(const void *state, int player, struct buf *out);
void entente_result(const void *state, int player, struct buf *out);
const char *entente_history(const void *state, int player, const json_t *request, struct buf *out);
void entente_describe(const void *state, struct buf *text);
