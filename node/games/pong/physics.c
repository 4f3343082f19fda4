#include "node/games/pong/physics.h"

#include "common/mem.h"

#include <stdlib.h>

struct flight pong_flight_serve(int paddle_y, int points)
{
    /* An odd number of them, so that each end comes to serve them all. */
    static const int rises[] = {-110, 150, 80, -170, 130, -70, 190};
    return (struct flight){paddle_y, rises[(size_t)points % COUNT_OF(rises)], SPEED_FIRST};
}

/* A wall is a mirror: follow the straight line, then fold it back into the field. */
int pong_flight_landing(struct flight flight)
{
    enum { ROOM = FIELD_HEIGHT - 2 * BALL_RADIUS };
    int folded = abs(flight.y + flight.rise - BALL_RADIUS) % (2 * ROOM);
    return BALL_RADIUS + (folded > ROOM ? 2 * ROOM - folded : folded);
}

int pong_flight_duration_ms(struct flight flight)
{
    return BALL_SPAN * 1000 / flight.speed;
}

bool pong_flight_hits(struct flight flight, int paddle_y)
{
    return abs(pong_flight_landing(flight) - paddle_y) <= HIT_RANGE;
}

struct flight pong_flight_return(struct flight flight, int paddle_y)
{
    int y = pong_flight_landing(flight);
    return (struct flight){
        .y = y,
        .rise = (y - paddle_y) * RISE_PER_PIXEL,
        .speed = clamp(flight.speed + SPEED_STEP, SPEED_FIRST, SPEED_MAX),
    };
}
