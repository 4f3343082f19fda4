/*
 * The ball, in whole pixels and milliseconds. y grows downwards, and every y is a centre.
 *
 * web/src/games/pong/physics.ts is this file's twin, and tests/unit/pong/vectors.json holds the two
 * together. A match is stored as its paddle positions alone, so these numbers are a stored format.
 */
#pragma once

#include <stdbool.h>

enum {
    FIELD_WIDTH = 600,
    FIELD_HEIGHT = 400,
    BALL_RADIUS = 6,
    BALL_SPAN = 540, /* how far the ball's centre goes from one bounce surface to the other */
    PADDLE_HALF = 36,
    PADDLE_TOP = PADDLE_HALF,
    PADDLE_BOTTOM = FIELD_HEIGHT - PADDLE_HALF,
    PADDLE_HOME = FIELD_HEIGHT / 2,
    HIT_RANGE = PADDLE_HALF + BALL_RADIUS, /* the farthest from a paddle's centre that still hits */
    RISE_PER_PIXEL = 14,                   /* of a hit's distance from that centre */
    SPEED_FIRST = 330,                     /* pixels a second, along the field */
    SPEED_STEP = 30,
    SPEED_MAX = 900,
};

/* One crossing of the field. */
struct flight {
    int y;    /* where it starts */
    int rise; /* how much y would grow on the way, if there were no walls */
    int speed;
};

/* `points` is how many have been played. */
struct flight pong_flight_serve(int paddle_y, int points);

/* Where the ball meets the far bounce surface, and how long it takes to get there. */
int pong_flight_landing(struct flight flight);
int pong_flight_duration_ms(struct flight flight);

bool pong_flight_hits(struct flight flight, int paddle_y);
/* The crossing that follows a hit. */
struct flight pong_flight_return(struct flight flight, int paddle_y);

static inline int clamp(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}
