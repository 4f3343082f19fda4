/* Who may build. */
#pragma once

#include "node/games/world/play/tell.h"

/* Gives a character a rank, and tells it so if it is awake. */
void rank_set(const struct scene *scene, const struct thing *character, enum rank rank);
