/* A bot makes one choice a crossing: where its paddle will be when the ball arrives. */
#pragma once

#include "common/rng.h"
#include "node/games/pong/physics.h"
#include "node/room/table.h"

/* Its paddle is at `own_y` as `flight` starts, and the other player's at `far_y`. */
int pong_bot_aim(enum bot_level level, struct flight flight, int own_y, int far_y, struct rng *rng);
