/*
 * Reads PREFIX:{CODE}:log, a stream whose ids are EPOCH-INDEX.
 *
 * The first thing that an owner stores is always a snapshot. So a room is its last snapshot plus
 * the entries that follow it in the same epoch, index by index. Redis can refuse one write and take
 * the next; nothing after such a gap was ever shown, and it is ignored.
 */
#pragma once

#include "node/room/room.h"

/* The name of a stream entry's one field: "claim", "s" or "e". */
enum log_kind { LOG_CLAIM, LOG_SNAPSHOT, LOG_ENTRY };

struct log_entry {
    int64_t epoch, index;
    enum log_kind kind;
    const char *text; /* borrowed */
    size_t length;
};

/* NULL if there is none. */
const struct log_entry *room_log_last_snapshot(const struct log_entry *entries, size_t count);

/* True if the log holds only claims: nobody got as far as making the room. */
bool room_log_is_blank(const struct log_entry *entries, size_t count);

/* The room, which the caller frees; NULL if the log is blank, damaged or of a later format. */
struct room *room_log_replay(const struct rules *rules, struct code code,
                             const struct log_entry *entries, size_t count);
