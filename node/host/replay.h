/* Gathers a room's log, a page at a time, and makes the room from it: on a worker, if need be. */
#pragma once

#include "node/store/store.h"

struct replay;

/* Borrows `rules`. */
struct replay *replay_new(const struct rules *rules, struct code code);

/* The same thing as a job. Running it makes the room, and destroying it frees the replay. */
struct job *replay_job(struct replay *replay);
/* NULL if the job is of another kind. */
struct replay *replay_of_job(struct job *job);

/* Copies the page's entries. */
void replay_add(struct replay *replay, const struct store_log *page);
/* What to read next. Pages grow while their entries are small. */
struct store_read replay_next_page(const struct replay *replay);

/* Of the entries so far. */
size_t replay_size(const struct replay *replay);
bool replay_is_blank(const struct replay *replay);
bool replay_has_reached(const struct replay *replay, int64_t epoch);

/* Once it has run. The caller owns `transcript`, and the room, which is NULL if damaged. */
struct room *replay_take_room(struct replay *replay, struct buf *transcript);
