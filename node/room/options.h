/* A game's options as a room keeps them: the text of a JSON object, which the game has checked. */
#pragma once

#include "node/room/room.h"

/* Each replaces what `out` holds. */

/* The options in full, or why the game refuses them. `given` may be NULL. */
const char *options_check(const struct playable *playable, const json_t *given, struct buf *out);
/* As options_check, for `kept` with these changes (which may be NULL). */
const char *options_change(const struct playable *playable, const char *kept, const json_t *changes,
                           struct buf *out);
/* Another edition's options, with defaults in place of those that this one refuses. */
void options_carry(const struct playable *playable, const char *kept, struct buf *out);

/* A state before its first fact, which the caller owns, or NULL if the options are damaged. */
void *options_new_state(const struct playable *playable, const char *options);
