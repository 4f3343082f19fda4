#include "node/store/room_log.h"

#include <stdlib.h>

const char *const log_fields_by_kind[] = {
    [LOG_ENTRY] = "e", [LOG_SNAPSHOT] = "s", [LOG_CLAIM] = "claim",
    [LOG_PIECE] = "p", [LOG_SEAL] = "seal",
};

bool room_log_is_blank(const struct log_entry *entries, size_t count)
{
    while (count--)
        if (entries[count].kind != LOG_CLAIM)
            return false;
    return true;
}

static const struct log_entry *last_snapshot(const struct log_entry *entries, size_t count)
{
    while (count--)
        if (entries[count].kind == LOG_SNAPSHOT || entries[count].kind == LOG_SEAL)
            return &entries[count];
    return NULL;
}

/* Writes the snapshot that `end` is, or seals. Returns the first entry after the one that it shows,
 * whose id it leaves in `at`. */
static const struct log_entry *write_snapshot(const struct log_entry *entries,
                                              const struct log_entry *end, struct log_entry *at,
                                              struct buf *transcript)
{
    *at = *end;
    if (end->kind == LOG_SNAPSHOT) {
        buf_add(transcript, end->text, end->length);
        return end + 1;
    }
    at->index = strtoll(end->text, NULL, 10);
    const struct log_entry *first = end;
    while (first > entries && first[-1].epoch == at->epoch && first[-1].index > at->index)
        first--;
    for (const struct log_entry *entry = first; entry < end; entry++)
        if (entry->kind == LOG_PIECE)
            buf_add(transcript, entry->text, entry->length);
    return first;
}

void room_log_transcribe(const struct log_entry *entries, size_t count, struct buf *transcript)
{
    const struct log_entry *end = last_snapshot(entries, count);
    if (!end)
        return;
    struct log_entry at;
    const struct log_entry *entry = write_snapshot(entries, end, &at, transcript);
    buf_add_byte(transcript, '\n');
    for (; entry < entries + count; entry++) {
        bool follows = entry->epoch == at.epoch && entry->index - 1 == at.index;
        if (follows || entry->kind == LOG_CLAIM)
            at = *entry;
        if (follows && entry->kind == LOG_ENTRY) {
            buf_add(transcript, entry->text, entry->length);
            buf_add_byte(transcript, '\n');
        }
    }
}

struct room *room_of_transcript(const struct rules *rules, struct code code,
                                const struct buf *transcript)
{
    struct room *room = NULL;
    for (size_t at = 0, length; at < transcript->length; at += length + 1) {
        const char *line = transcript->data + at;
        length = (const char *)memchr(line, '\n', transcript->length - at) - line;
        if (!at)
            room = room_load(rules, code, line, length);
        if (!room || (at && !room_replay(room, line, length))) {
            room_free(room);
            return NULL;
        }
    }
    return room;
}
