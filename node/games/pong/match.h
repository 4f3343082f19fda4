/* A match: its log of moves, what follows from them, and the facts that change it. */
#pragma once

#include "node/games/pong/paddle.h"
#include "node/games/pong/physics.h"
#include "node/room/game.h"

enum {
    WINNING_SCORE = 7,
    MOVES_MAX = 4000, /* two programs would rally for ever: here the match ends, for the leader */
    COUNTDOWN_MS = 3000,
    SERVE_DELAY_MS = 1400, /* from a point to the next serve */
    QUIET_WAIT_MS = 30000, /* how long play waits for a connected player who has gone quiet */
    QUIET_WAITS_MAX = 3,   /* for each player in a match */
};

/* All of these numbers are stored. */
enum end { END_A, END_B };
enum status { STATUS_INIT, STATUS_BOUNCE, STATUS_EXIT };
enum pause { PAUSE_NONE, PAUSE_ABSENT, PAUSE_QUIET };
enum ending { ENDING_NONE, ENDING_SCORE, ENDING_RESIGNED, ENDING_LEFT, ENDING_TOO_LONG };

/* Its index is its place in the log. */
struct move {
    uint8_t end, status;
    uint16_t paddle_y;
};

struct match {
    int players[2]; /* by end */
    struct move *moves;
    int move_count, move_capacity;

    /* These follow from the moves. */
    int score[2];
    int stood[2];   /* where each paddle was at its last move */
    enum end mover; /* whose move is next */
    bool in_flight; /* towards the mover; otherwise the mover is to serve */
    struct flight flight;

    int64_t launch_ms;    /* when the ball in flight set off */
    int64_t due_ms;       /* when the next move falls, or the wait for a quiet player ends */
    int64_t countdown_ms; /* when the last countdown ends */
    int aim;              /* where the mover, if a bot, will meet the ball; otherwise 0 */
    enum pause pause;
    int quiet_waits[2];
    enum ending ending;

    struct paddle paddles[2]; /* never stored, and never in a view */
};

enum match_fact {
    FACT_BEGIN,  /* player at A, player at B */
    FACT_MOVE,   /* index, end, paddle_y, status */
    FACT_AIM,    /* paddle_y */
    FACT_PAUSE,  /* enum pause */
    FACT_RESUME, /* the countdown starts, and after it the interrupted crossing starts again */
    FACT_END,    /* enum ending */
};

extern const struct fact_type pong_facts[];

static inline enum end other_end(enum end end)
{
    return end == END_A ? END_B : END_A;
}

/* What the next move is if the mover's paddle is at `paddle_y`. */
enum status pong_status_at(const struct match *match, int paddle_y);

/* The game's hooks of the same names. */
void *pong_create(const void *assets, const json_t *options);
void pong_destroy(void *state);
void pong_save(const void *state, struct buf *out);
bool pong_load(void *state, const json_t *saved, int format);

/* False before the match has begun and once it has ended, whatever a damaged room may think. */
bool pong_is_running(const struct match *match);
