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

    .create = match_create,
    .destroy = match_destroy,
    .save = match_save,
    .load = match_load,
    .facts = match_facts,

    .commands = referee_commands,
    .start = referee_start,
    .left = referee_left,
    .presence = referee_presence,
    .deadline = referee_deadline,
    .expire = referee_expire,

    .view = show_view,
    .result = show_result,
    .history = show_history,
    .describe = show_describe,
};
