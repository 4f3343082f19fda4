#include "node/host/room_log.h"

const struct log_entry *room_log_last_snapshot(const struct log_entry *entries, size_t count)
{
    while (count--)
        if (entries[count].kind == LOG_SNAPSHOT)
            return &entries[count];
    return NULL;
}

bool room_log_is_blank(const struct log_entry *entries, size_t count)
{
    while (count--)
        if (entries[count].kind != LOG_CLAIM)
            return false;
    return true;
}

static bool follows(const struct log_entry *entry, const struct log_entry *before)
{
    return entry->epoch == before->epoch && entry->index - 1 == before->index;
}

struct room *room_log_replay(const struct rules *rules, struct code code,
                             const struct log_entry *entries, size_t count)
{
    const struct log_entry *entry = room_log_last_snapshot(entries, count);
    struct room *room = entry ? room_load(rules, code, entry->text, entry->length) : NULL;
    while (room && ++entry < entries + count && follows(entry, entry - 1)) {
        if (!room_replay(room, entry->text, entry->length)) {
            room_free(room);
            return NULL;
        }
    }
    return room;
}
