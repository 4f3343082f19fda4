/* A script's commands, moves and lobby commands. The first three are hooks of struct command. */
#pragma once

#include "node/script/call.h"

const char *commands_run_plain(const void *state, struct table *table, int player,
                               const json_t *message);
const char *commands_run_move(const void *state, struct table *table, int player,
                              const json_t *message);
const char *commands_run_in_lobby(const void *assets, struct table *table, int player,
                                  const json_t *message);

/* Runs a command or a move, given a call that has its play, table, player and message, and applies
 * it unless it is refused. The caller frees the call. */
const char *commands_obey(struct call *call, bool is_move);
