#include "node/host/log_writer.h"

#include "common/io/log.h"
#include "common/jw.h"
#include "common/mem.h"
#include "common/minmax.h"

#include <stdlib.h>

enum {
    LOG_SIZE_MIN = 4096,
    PIECES_PER_LARGE = 4,
    OVERDUE_FACTOR = 8, /* a log this many times its snapshot waits for no worker */
};

struct log_writer {
    struct log_writer_setup setup;
    int64_t index, stored_index;
    size_t snapshot_size, log_size; /* of the last snapshot, and of the entries since */

    /* For a large room and its next snapshot: */
    enum { IDLE, COMPACTING, SENDING } stage;
    struct buf transcript;           /* while COMPACTING, only what the worker lacks */
    int64_t base_index, piece_index; /* the last that the snapshot covers; its last piece's */
    size_t sent;
};

struct compaction {
    struct job job;
    const struct rules *rules;
    struct code code;
    struct buf transcript; /* afterwards: the snapshot alone, or nothing if that failed */
    int64_t index;         /* the last that it covers */
};

static bool is_large(const struct log_writer *writer)
{
    return writer->snapshot_size >= writer->setup.large_room_bytes;
}

/* Takes over the transcript. */
static void start_from(struct log_writer *writer, struct buf *transcript)
{
    buf_free(&writer->transcript);
    writer->stage = IDLE;
    writer->snapshot_size = strcspn(buf_text(transcript), "\n");
    writer->log_size = transcript->length - writer->snapshot_size;
    if (is_large(writer))
        writer->transcript = *transcript;
    else
        buf_free(transcript);
    *transcript = (struct buf){0};
}

struct log_writer *log_writer_new(const struct log_writer_setup *setup, struct buf *transcript)
{
    struct log_writer *writer = xcalloc(1, sizeof *writer);
    writer->setup = *setup;
    start_from(writer, transcript);
    return writer;
}

void log_writer_free(struct log_writer *writer)
{
    buf_free(&writer->transcript);
    free(writer);
}

static void ask(struct log_writer *writer, struct store_request request)
{
    request.ticket.index = writer->index;
    dispatcher_ask(writer->setup.dispatcher, *writer->setup.ticket, request);
}

static void append(struct log_writer *writer, enum log_kind kind, const char *text, size_t length,
                   int64_t trim_before)
{
    struct log_entry entry = {writer->setup.epoch, ++writer->index, kind, text, length};
    ask(writer, (struct store_request){STORE_APPEND, .append = {entry, trim_before}});
}

void log_writer_append_snapshot(struct log_writer *writer, struct buf *snapshot)
{
    append(writer, LOG_SNAPSHOT, snapshot->data, snapshot->length, writer->index + 1);
    buf_add_byte(snapshot, '\n');
    start_from(writer, snapshot);
}

void log_writer_overwrite(struct log_writer *writer, struct buf *snapshot, enum store_op op,
                          struct store_lease lease, bool may_create)
{
    struct store_overwrite overwrite = {lease, ++writer->index, buf_text(snapshot), may_create};
    ask(writer, (struct store_request){op, .overwrite = overwrite});
    buf_add_byte(snapshot, '\n');
    start_from(writer, snapshot);
}

static void compact(struct job *job)
{
    struct compaction *compaction = (struct compaction *)job;
    struct room *room =
        room_of_transcript(compaction->rules, compaction->code, &compaction->transcript);
    compaction->transcript.length = 0;
    if (room)
        room_save(room, &compaction->transcript);
    room_free(room);
}

static void destroy_compaction(struct job *job)
{
    buf_free(&((struct compaction *)job)->transcript);
    free(job);
}

static void begin_compaction(struct log_writer *writer)
{
    const struct log_writer_setup *setup = &writer->setup;
    struct compaction *compaction = xcalloc(1, sizeof *compaction);
    *compaction = (struct compaction){{.run = compact, .destroy = destroy_compaction},
                                      setup->rules,
                                      setup->ticket->code,
                                      writer->transcript,
                                      writer->index};
    if (!dispatcher_submit(setup->dispatcher, *setup->ticket, &compaction->job)) {
        free(compaction);
        return;
    }
    writer->transcript = (struct buf){0};
    writer->stage = COMPACTING;
    writer->base_index = writer->index;
}

size_t log_writer_snapshot_from(const struct log_writer *writer)
{
    int64_t size = (int64_t)writer->snapshot_size;
    int64_t least = min_of(LOG_SIZE_MIN, (int64_t)writer->setup.large_room_bytes);
    int64_t log_size_max = is_large(writer) ? OVERDUE_FACTOR * size : max_of(size, least);
    return size ? max_of(0, log_size_max - (int64_t)writer->log_size) : 0;
}

void log_writer_append_entry(struct log_writer *writer, const struct buf *entry)
{
    writer->log_size += entry->length + 1;
    append(writer, LOG_ENTRY, entry->data, entry->length, 0);
    if (!is_large(writer))
        return;
    buf_add(&writer->transcript, entry->data, entry->length);
    buf_add_byte(&writer->transcript, '\n');
    if (writer->log_size > writer->snapshot_size && writer->stage == IDLE)
        begin_compaction(writer);
}

void log_writer_confirm(struct log_writer *writer, int64_t index)
{
    writer->stored_index = index;
}

/* The seal drops the old snapshot, so it is sent only once Redis has confirmed every piece. */
void log_writer_send_piece(struct log_writer *writer)
{
    if (writer->stage != SENDING || writer->stored_index < writer->piece_index)
        return;

    size_t length = min_of((int64_t)(writer->snapshot_size - writer->sent),
                           (int64_t)writer->setup.large_room_bytes / PIECES_PER_LARGE + 1);
    if (length) {
        append(writer, LOG_PIECE, writer->transcript.data + writer->sent, length, 0);
        writer->sent += length;
        writer->piece_index = writer->index;
        return;
    }
    struct buf seal = {0};
    jw_int(&seal, NULL, writer->base_index);
    append(writer, LOG_SEAL, seal.data, seal.length, writer->base_index + 1);
    buf_free(&seal);
    writer->stage = IDLE;
    if (!is_large(writer))
        buf_free(&writer->transcript);
}

/* Takes over the snapshot, which the entries made meanwhile follow. */
static void begin_sending(struct log_writer *writer, struct buf *snapshot)
{
    struct buf since = writer->transcript;
    writer->stage = SENDING;
    writer->snapshot_size = snapshot->length;
    writer->log_size = since.length;
    writer->sent = 0;
    writer->piece_index = 0;
    writer->transcript = *snapshot;
    *snapshot = (struct buf){0};
    buf_add_byte(&writer->transcript, '\n');
    buf_add(&writer->transcript, since.data, since.length);
    buf_free(&since);
    log_writer_send_piece(writer);
}

bool log_writer_take_job(struct log_writer *writer, struct job *job)
{
    if (job->run != compact)
        return false;
    struct compaction *compaction = (struct compaction *)job;
    bool wanted = writer->stage == COMPACTING && writer->base_index == compaction->index;
    if (wanted && compaction->transcript.length) {
        begin_sending(writer, &compaction->transcript);
    } else if (wanted) {
        log_event(LOG_ERROR, "compaction_failed", "room", compaction->code.text);
        start_from(writer, &compaction->transcript); /* so the next write is a snapshot */
    }
    job->destroy(job);
    return true;
}

int64_t log_writer_index(const struct log_writer *writer)
{
    return writer->index;
}

int64_t log_writer_stored_index(const struct log_writer *writer)
{
    return writer->stored_index;
}

bool log_writer_is_settled(const struct log_writer *writer)
{
    return writer->stored_index == writer->index;
}

size_t log_writer_snapshot_size(const struct log_writer *writer)
{
    return writer->snapshot_size;
}
