/*
 * What players have lately been told, in the one order in which it happened. A node can die after
 * a step is stored and before it is shown; the next owner finds the missing lines here.
 *
 * A notice names a place, not its witnesses, so that it takes the same room however many they are.
 * Who was there is worked out afterwards, by following a seat's moves backwards.
 */
#pragma once

#include <bsd/sys/queue.h>
#include <stddef.h>
#include <stdint.h>

enum { JOURNAL_BYTES_MAX = 1 << 20, STAYED = -1 };

/* Either one seat, or everyone awake in a place but up to two seats. */
struct audience {
    int seat;
    int came_from; /* with `seat`: the place that it has just left, 0 for none, or STAYED */
    int place;
    int except[2];
};

struct notice {
    TAILQ_ENTRY(notice) link;
    int64_t id, v;
    struct audience audience;
    char prose[];
};

struct journal {
    TAILQ_HEAD(notice_list, notice) notices;
    size_t bytes;
    int64_t last_id;
    int64_t forgotten_v; /* of the newest notice that has been dropped to make room */
};

void journal_init(struct journal *journal);
/* Drops every notice. Ids go on rising. */
void journal_clear(struct journal *journal);
void journal_add(struct journal *journal, int64_t v, struct audience audience, const char *prose);

/*
 * Fills `found`, newest first, with up to `limit` notices after version `since` that reached a seat
 * which is now in `place` (0 for none). Returns how many. The journal still owns them.
 */
size_t journal_recall(const struct journal *journal, int seat, int place, int64_t since,
                      const struct notice **found, size_t limit);
