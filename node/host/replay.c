#include "node/host/replay.h"

#include "common/mem.h"
#include "common/minmax.h"

#include <stdlib.h>

enum { PAGE_ENTRIES_MIN = 4, PAGE_ENTRIES_MAX = 512, PAGE_BYTES = 128 << 10 };

struct replay {
    struct job job;
    const struct rules *rules;
    struct code code;
    struct log_entry *entries; /* owns the texts */
    size_t count, size;
    int64_t page_entries;
    struct room *room;
    struct buf transcript;
};

static void free_entries(struct replay *replay)
{
    while (replay->count)
        free((char *)replay->entries[--replay->count].text);
}

static void run(struct job *job)
{
    struct replay *replay = (struct replay *)job;
    room_log_transcribe(replay->entries, replay->count, &replay->transcript);
    free_entries(replay);
    replay->room = room_of_transcript(replay->rules, replay->code, &replay->transcript);
}

static void destroy(struct job *job)
{
    struct replay *replay = (struct replay *)job;
    free_entries(replay);
    free(replay->entries);
    room_free(replay->room);
    buf_free(&replay->transcript);
    free(replay);
}

struct replay *replay_new(const struct rules *rules, struct code code)
{
    struct replay *replay = xcalloc(1, sizeof *replay);
    *replay =
        (struct replay){{run, .destroy = destroy}, rules, code, .page_entries = PAGE_ENTRIES_MIN};
    return replay;
}

struct job *replay_job(struct replay *replay)
{
    return &replay->job;
}

struct replay *replay_of_job(struct job *job)
{
    return job->run == run ? (struct replay *)job : NULL;
}

void replay_add(struct replay *replay, const struct store_log *page)
{
    size_t before = replay->size;
    replay->entries =
        xrealloc(replay->entries, replay->count + page->count, sizeof *replay->entries);
    for (size_t i = 0; i < page->count; i++) {
        struct log_entry entry = page->entries[i];
        entry.text = xmemdup(entry.text, entry.length);
        replay->entries[replay->count++] = entry;
        replay->size += entry.length;
    }
    bool small = replay->size - before < PAGE_BYTES;
    replay->page_entries =
        small ? min_of(2 * replay->page_entries, PAGE_ENTRIES_MAX) : PAGE_ENTRIES_MIN;
}

struct store_read replay_next_page(const struct replay *replay)
{
    struct log_entry last =
        replay->count ? replay->entries[replay->count - 1] : (struct log_entry){0};
    return (struct store_read){last.epoch, last.index, replay->page_entries};
}

size_t replay_size(const struct replay *replay)
{
    return replay->size;
}

bool replay_is_blank(const struct replay *replay)
{
    return room_log_is_blank(replay->entries, replay->count);
}

bool replay_has_reached(const struct replay *replay, int64_t epoch)
{
    return replay_next_page(replay).epoch >= epoch;
}

struct room *replay_take_room(struct replay *replay, struct buf *transcript)
{
    struct room *room = replay->room;
    *transcript = replay->transcript;
    replay->room = NULL;
    replay->transcript = (struct buf){0};
    return room;
}
