#include "node/games/world/model/journal.h"

#include "common/mem.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* What a notice counts for beside its text. It is no sizeof, so that every build drops the same. */
enum { NOTICE_OVERHEAD = 64 };

void journal_init(struct journal *journal)
{
    *journal = (struct journal){0};
    TAILQ_INIT(&journal->notices);
}

static void shrink(struct journal *journal, size_t bytes)
{
    struct notice *oldest = TAILQ_FIRST(&journal->notices);
    for (struct notice *next; oldest && journal->bytes > bytes; oldest = next) {
        next = TAILQ_NEXT(oldest, link);
        TAILQ_REMOVE(&journal->notices, oldest, link);
        journal->bytes -= NOTICE_OVERHEAD + strlen(oldest->prose);
        journal->forgotten_v = oldest->v;
        free(oldest);
    }
}

void journal_clear(struct journal *journal)
{
    shrink(journal, 0);
}

void journal_add(struct journal *journal, int64_t v, struct audience audience, const char *prose)
{
    size_t length = strlen(prose);
    struct notice *notice = xcalloc(1, sizeof *notice + length + 1);
    *notice = (struct notice){.id = ++journal->last_id, .v = v, .audience = audience};
    memcpy(notice->prose, prose, length + 1);
    TAILQ_INSERT_TAIL(&journal->notices, notice, link);
    journal->bytes += NOTICE_OVERHEAD + length;
    shrink(journal, JOURNAL_BYTES_MAX);
}

static bool reaches(const struct audience *audience, int seat, int place)
{
    if (audience->seat)
        return audience->seat == seat;
    return audience->place == place && audience->except[0] != seat && audience->except[1] != seat;
}

size_t journal_recall(const struct journal *journal, int seat, int place, int64_t since,
                      const struct notice **found, size_t limit)
{
    size_t count = 0;
    for (const struct notice *notice = TAILQ_LAST(&journal->notices, notice_list);
         notice && notice->v > since && count < limit;
         notice = TAILQ_PREV(notice, notice_list, link)) {
        if (reaches(&notice->audience, seat, place))
            found[count++] = notice;
        if (notice->audience.seat == seat && notice->audience.came_from != STAYED)
            place = notice->audience.came_from;
    }
    return count;
}
