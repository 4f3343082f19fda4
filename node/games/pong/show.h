/* A match as players, watchers and operators see it. docs/games/pong.md has the shapes. */
#pragma once

#include "node/games/pong/match.h"

enum { HISTORY_PAGE = 100 };

/* The members of a `paddle` event. */
void pong_paddle(struct buf *out, enum end end, int paddle_y);

/* The game's hooks of the same names. */
void pong_view(const void *state, struct buf *out);
void pong_result(const void *state, int player, struct buf *out);
const char *pong_history(const void *state, int player, const json_t *request, struct buf *out);
void pong_describe(const void *state, struct buf *text);
