#include "node/games/pong/bot.h"

#include <stdlib.h>

/* Bots miss as people do: they misjudge a fast or steep ball, or cannot get there in time. */
static const struct skill {
    int reaction_ms;
    int speed;   /* of the paddle, in pixels a second */
    int blur;    /* the worst misjudgement of a slow, level ball, in pixels */
    int placing; /* how far from the paddle's centre it dares to take the ball, to place a shot */
} skills[] = {
    [BOT_EASY] = {.reaction_ms = 400, .speed = 240, .blur = 48},
    [BOT_MEDIUM] = {.reaction_ms = 280, .speed = 380, .blur = 28, .placing = 12},
    [BOT_HARD] = {.reaction_ms = 180, .speed = 560, .blur = 12, .placing = 24},
};

/* Small errors are likelier than large ones. */
static int misjudgement(const struct skill *skill, struct flight flight, struct rng *rng)
{
    int percent = 100 + (flight.speed - SPEED_FIRST) / 4 + abs(flight.rise) / 8;
    uint32_t worst = (uint32_t)(skill->blur * percent / 100);
    int over = (int)rng_below(rng, worst + 1);
    return over - (int)rng_below(rng, worst + 1);
}

/* The paddle position, of those that it dares, whose return lands farthest from the opponent. */
static int placement(const struct skill *skill, struct flight flight, int far_y)
{
    int landing = pong_flight_landing(flight), best_y = landing, best_distance = -1;
    for (int y = landing - skill->placing; y <= landing + skill->placing; y++) {
        int distance = abs(pong_flight_landing(pong_flight_return(flight, y)) - far_y);
        if (y >= PADDLE_TOP && y <= PADDLE_BOTTOM && distance > best_distance) {
            best_distance = distance;
            best_y = y;
        }
    }
    return best_y;
}

int pong_bot_aim(enum bot_level level, struct flight flight, int own_y, int far_y, struct rng *rng)
{
    const struct skill *skill = &skills[level];
    int wish = placement(skill, flight, far_y) + misjudgement(skill, flight, rng);
    int reach = (pong_flight_duration_ms(flight) - skill->reaction_ms) * skill->speed / 1000;
    return clamp(clamp(wish, own_y - reach, own_y + reach), PADDLE_TOP, PADDLE_BOTTOM);
}
