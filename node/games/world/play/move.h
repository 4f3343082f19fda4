/* Characters going from place to place. */
#pragma once

#include "node/games/world/play/tell.h"

/* Where someone who went that way arrives from: "the south", "below". */
const char *move_origin(enum direction way);

/* Shows the scene's character, which has just come from that place (0 for none), where it now is.
 * Tells nobody else. */
void move_show(const struct scene *scene, int came_from);

/* Moves the scene's character by no exit, in front of whoever is at either end. */
void move_jump(const struct scene *scene, const struct thing *to);
