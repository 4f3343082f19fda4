/*
 * Lends a room to a worker, for work that would hold up the loop. A room is pure, so any one thread
 * may have it. The loan owns the room until it is taken back, and frees it if destroyed before.
 */
#pragma once

#include "common/link.h"
#include "node/room/room.h"

/* Each gives a job. This one steps the room with a copy of the frame, and then saves it as
 * snapshot_after_step does. */
struct job *loan_for_step(struct room *room, const struct link_frame *frame, int64_t now_ms,
                          size_t snapshot_from);
struct job *loan_for_snapshot(struct room *room);
struct job *loan_for_freeing(struct room *room);

/* The caller owns the room again. The job may have run or not, and still owns all else. */
struct room *loan_take_room(struct job *loan);
/* NULL unless it stepped the room. */
struct output *loan_output(struct job *loan);
/* Empty unless one was made. */
struct buf *loan_snapshot(struct job *loan);

/* Saves the room if the step closed it, or gave an entry of `snapshot_from` bytes or more. */
void snapshot_after_step(const struct room *room, const struct output *output, size_t snapshot_from,
                         struct buf *snapshot);
