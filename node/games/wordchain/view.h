/* What players, watchers and operators are shown: the game's hooks of the same names. */
#pragma once

#include "node/room/game.h"

void wordchain_view(const void *state, struct buf *out);
void wordchain_result(const void *state, int player, struct buf *out);
const char *wordchain_history(const void *state, int player, const json_t *request,
                              struct buf *out);
void wordchain_describe(const void *state, struct buf *text);
