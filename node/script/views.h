#pragma once

#include "common/buf.h"

/* The `view_for` of struct game. */
void views_write(const void *state, int player, struct buf *out);
