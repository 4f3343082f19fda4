/*
 * Writes one room's log, and cuts it to a new snapshot once it outgrows the last, so that a move's
 * share of that is constant.
 *
 * A small room is saved there and then. Saving a large one would hold up every other room, on the
 * loop and again on the way to Redis. So the node keeps a large room's transcript, a worker replays
 * that and saves the copy, and the result goes to Redis a piece at a time while the room plays on.
 */
#pragma once

#include "node/host/dispatcher.h"

struct log_writer;

/* All borrowed. `ticket` is read at each request, since its owner may change it. */
struct log_writer_setup {
    struct dispatcher *dispatcher;
    const struct ticket *ticket;
    const struct rules *rules;
    size_t large_room_bytes;
    int64_t epoch;
};

/* Takes over `transcript`, which is what the log holds now. */
struct log_writer *log_writer_new(const struct log_writer_setup *setup, struct buf *transcript);
void log_writer_free(struct log_writer *writer);

/* An entry of this many bytes or more should give way to a snapshot that includes it. */
size_t log_writer_snapshot_from(const struct log_writer *writer);
void log_writer_append_entry(struct log_writer *writer, const struct buf *entry);
/* Each of these two takes over the snapshot. The second asks for a STORE_RESTORE or STORE_CLOSE. */
void log_writer_append_snapshot(struct log_writer *writer, struct buf *snapshot);
void log_writer_overwrite(struct log_writer *writer, struct buf *snapshot, enum store_op op,
                          struct store_lease lease, bool may_create);

/* Redis holds everything up to this index. */
void log_writer_confirm(struct log_writer *writer, int64_t index);
/* Sends a large snapshot's next piece, if there is one and the last has been confirmed. */
void log_writer_send_piece(struct log_writer *writer);
/* Takes back a job, unless it is none of the writer's. */
bool log_writer_take_job(struct log_writer *writer, struct job *job);

/* Of the last write. */
int64_t log_writer_index(const struct log_writer *writer);
int64_t log_writer_stored_index(const struct log_writer *writer);
/* Every write has been confirmed. */
bool log_writer_is_settled(const struct log_writer *writer);
size_t log_writer_snapshot_size(const struct log_writer *writer);
