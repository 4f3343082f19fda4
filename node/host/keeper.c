/*
 * Writes a room's log, and cuts it to a new snapshot once it outgrows the last, so that a move's
 * share of that is constant.
 *
 * A small room is saved there and then. Saving a large one would hold up every other room, on the
 * loop and again on the way to Redis. So the node keeps a large room's transcript, a worker replays
 * that and saves the copy, and the result goes to Redis a piece at a time while the room plays on.
 */
#include "common/jw.h"
#include "common/mem.h"
#include "node/host/state.h"

#include <stdlib.h>

enum {
    LOG_SIZE_MIN = 4096,
    PIECES_PER_LARGE = 4,
    OVERDUE_FACTOR = 8, /* a log this many times its snapshot waits for no worker */
};

struct compaction {
    struct job job;
    const struct rules *rules;
    struct code code;
    struct buf transcript; /* afterwards: the snapshot alone, or nothing if that failed */
    int64_t index;         /* the last that it covers */
};

static bool is_large(const struct host *host, const struct keeper *keeper)
{
    return keeper->snapshot_size >= host->config.large_room_bytes;
}

static void append(struct host *host, struct tenant *tenant, enum log_kind kind, const char *text,
                   size_t length, int64_t kept_from)
{
    int64_t index = ++tenant->index;
    host_ask(
        host, tenant,
        (struct store_request){STORE_APPEND, .ticket.index = index,
                               .append = {{tenant->epoch, index, kind, text, length}, kept_from}});
}

void keeper_begin(struct host *host, struct tenant *tenant, struct buf *transcript)
{
    struct keeper *keeper = &tenant->keeper;
    buf_free(&keeper->transcript);
    *keeper = (struct keeper){.snapshot_size = strcspn(buf_text(transcript), "\n")};
    keeper->log_size = transcript->length - keeper->snapshot_size;
    if (is_large(host, keeper))
        keeper->transcript = *transcript;
    else
        buf_free(transcript);
}

void keeper_snapshot(struct host *host, struct tenant *tenant, enum store_op op)
{
    struct buf snapshot = {0};
    if (tenant->status.game)
        room_save(tenant->room, &snapshot);
    if (op == STORE_APPEND)
        append(host, tenant, LOG_SNAPSHOT, snapshot.data, snapshot.length, tenant->index + 1);
    else
        host_ask(
            host, tenant,
            (struct store_request){
                op, .overwrite = {tenant_lease(host, tenant), ++tenant->index, buf_text(&snapshot),
                                  tenant->generation != lease_data_generation(host->lease)}});
    buf_add_byte(&snapshot, '\n');
    keeper_begin(host, tenant, &snapshot);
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

static void begin_compaction(struct host *host, struct tenant *tenant)
{
    struct keeper *keeper = &tenant->keeper;
    struct compaction *compaction = xcalloc(1, sizeof *compaction);
    *compaction = (struct compaction){{.run = compact, .destroy = destroy_compaction},
                                      host->rules,
                                      tenant->code,
                                      keeper->transcript,
                                      tenant->index};
    if (!host->io.work(host->io.context, &compaction->job,
                       (struct ticket){tenant->code, tenant->serial})) {
        free(compaction);
        return;
    }
    keeper->transcript = (struct buf){0};
    keeper->stage = KEEPER_COMPACTING;
    keeper->base_index = tenant->index;
}

void keeper_write(struct host *host, struct tenant *tenant, const struct buf *entry)
{
    struct keeper *keeper = &tenant->keeper;
    bool large = is_large(host, keeper);
    size_t least = min_of(LOG_SIZE_MIN, (int64_t)host->config.large_room_bytes);
    keeper->log_size += entry->length + 1;
    bool outgrown = keeper->log_size > keeper->snapshot_size && keeper->log_size > least;
    bool overdue = large ? keeper->log_size > OVERDUE_FACTOR * keeper->snapshot_size : outgrown;

    if (tenant->status.closed || !keeper->snapshot_size || overdue) {
        keeper_snapshot(host, tenant, tenant->status.closed ? STORE_CLOSE : STORE_APPEND);
        return;
    }
    append(host, tenant, LOG_ENTRY, entry->data, entry->length, 0);
    if (!large)
        return;
    buf_add(&keeper->transcript, entry->data, entry->length);
    buf_add_byte(&keeper->transcript, '\n');
    if (outgrown && keeper->stage == KEEPER_IDLE)
        begin_compaction(host, tenant);
}

/* The seal drops the old snapshot, so it is sent only once Redis has confirmed every piece. */
void keeper_continue(struct host *host, struct tenant *tenant)
{
    struct keeper *keeper = &tenant->keeper;
    if (keeper->stage != KEEPER_SENDING || tenant->state != TENANT_LIVE ||
        tenant->stored_index < keeper->piece_index)
        return;

    size_t length = min_of((int64_t)(keeper->snapshot_size - keeper->sent),
                           (int64_t)host->config.large_room_bytes / PIECES_PER_LARGE + 1);
    if (length) {
        append(host, tenant, LOG_PIECE, keeper->transcript.data + keeper->sent, length, 0);
        keeper->sent += length;
        keeper->piece_index = tenant->index;
        return;
    }
    host->scratch.length = 0;
    jw_int(&host->scratch, NULL, keeper->base_index);
    append(host, tenant, LOG_SEAL, host->scratch.data, host->scratch.length,
           keeper->base_index + 1);
    keeper->stage = KEEPER_IDLE;
    if (!is_large(host, keeper))
        buf_free(&keeper->transcript);
}

bool keeper_take_job(struct host *host, struct tenant *tenant, struct job *job)
{
    struct compaction *compaction = (struct compaction *)job;
    struct keeper *keeper = &tenant->keeper;
    if (job->run != compact)
        return false;

    bool wanted = keeper->stage == KEEPER_COMPACTING && keeper->base_index == compaction->index;
    if (wanted && !compaction->transcript.length) {
        log_event(LOG_ERROR, "compaction_failed", "room", tenant->code.text);
        keeper_snapshot(host, tenant, STORE_APPEND);
    } else if (wanted) {
        struct buf since = keeper->transcript;
        *keeper =
            (struct keeper){compaction->transcript.length, since.length, compaction->transcript,
                            KEEPER_SENDING, .base_index = compaction->index};
        compaction->transcript = (struct buf){0};
        buf_add_byte(&keeper->transcript, '\n');
        buf_add(&keeper->transcript, since.data, since.length);
        buf_free(&since);
        keeper_continue(host, tenant);
    }
    job->destroy(job);
    return true;
}
