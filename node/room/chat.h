/* A room's chat, of which the last CHAT_LINES_KEPT lines are stored for those who come back. */
#pragma once

#include "node/room/state.h"

const char *chat_run(struct table *table, struct seat *seat, const json_t *message);

/* Tells again the lines said after version `since` while this player was seated. */
void chat_catch_up(struct table *table, const struct seat *seat, int64_t since);

/* Copies `name` and `text`. */
void chat_keep(struct room *room, int64_t id, int by, const char *name, const char *text);

/* The snapshot's member "chat". */
void chat_save(const struct room *room, struct buf *out);
bool chat_load(struct room *room, const json_t *snapshot);
