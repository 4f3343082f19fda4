/* What clients and operators see of a world, apart from its text. These are game.h's hooks. */
#pragma once

#include "common/buf.h"

void world_view(const void *state, struct buf *out);
void world_private_view(const void *state, int player, struct buf *out);
void world_describe(const void *state, struct buf *text);
