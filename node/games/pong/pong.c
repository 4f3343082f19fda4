/* Pong, as a log of bounces. Start with referee.h. */
#include "node/games/pong/referee.h"
#include "node/games/pong/show.h"

const struct game pong_game = {
    .name = "pong",
    .format = 1,
    .players_min = 2,
    .players_max = 2,
    .seats_default = 2,
    .quick_match = true,

    .create = pong_create,
    .destroy = pong_destroy,
    .save = pong_save,
    .load = pong_load,
    .facts = pong_facts,

    .commands = pong_commands,
    .start = pong_start,
    .left = pong_left,
    .presence = pong_presence,
    .deadline = pong_deadline,
    .expire = pong_expire,

    .view = pong_view,
    .result = pong_result,
    .history = pong_history,
    .describe = pong_describe,
};
