#include "node/store/stream.h"

#include "common/mem.h"

#include <stdlib.h>

static struct log_entry read_entry(const redisReply *item)
{
    /* Anything unexpected reads as an entry with no text, which no room will replay. */
    struct log_entry entry = {.kind = LOG_ENTRY, .text = ""};
    if (item->elements != 2 || !item->element[0]->str)
        return entry;
    char *dash;
    entry.epoch = strtoll(item->element[0]->str, &dash, 10);
    entry.index = *dash ? strtoll(dash + 1, NULL, 10) : 0;

    const redisReply *fields = item->element[1];
    if (fields->elements < 2 || !fields->element[0]->str || !fields->element[1]->str)
        return entry;
    for (enum log_kind kind = 0; kind < LOG_KINDS; kind++) {
        if (strcmp(fields->element[0]->str, log_fields_by_kind[kind]) == 0) {
            entry.kind = kind;
            entry.text = fields->element[1]->str;
            entry.length = fields->element[1]->len;
        }
    }
    return entry;
}

struct log_entry *stream_entries(const redisReply *range, size_t *count)
{
    *count = range->type == REDIS_REPLY_ARRAY ? range->elements : 0;
    struct log_entry *entries = xcalloc(*count, sizeof *entries);
    for (size_t i = 0; i < *count; i++)
        entries[i] = read_entry(range->element[i]);
    return entries;
}
