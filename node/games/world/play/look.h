/* What things look like, as prose. */
#pragma once

#include "node/games/world/play/tell.h"

/* The place where the scene's character stands. */
void look_around(const struct scene *scene, struct buf *prose);

/* "A, B and C": what is on a shelf but `except`, which may be NULL. Long lists are cut short. */
void look_list(const struct scene *scene, const struct thing *holder, enum thing_shelf shelf,
               const struct thing *except, struct buf *prose);
