/* Messages that wait for a slow reader. An empty outbox owns no memory. */
#pragma once

#include <bsd/sys/queue.h>
#include <stdbool.h>
#include <stddef.h>

struct letter {
    TAILQ_ENTRY(letter) in_outbox;
    size_t length;
    char text[];
};

struct outbox {
    TAILQ_HEAD(, letter) letters;
    struct letter *view; /* the one view among them, if there is one */
    size_t bytes;
};

/* The outbox must not move afterwards. */
void outbox_init(struct outbox *outbox);

/* The oldest letter, or NULL. */
static inline const struct letter *outbox_first(const struct outbox *outbox)
{
    return TAILQ_FIRST(&outbox->letters);
}

/* Appends a copy. Adding a view drops any view that still waits, and then returns true. */
bool outbox_add(struct outbox *outbox, const char *text, size_t length, bool is_view);

/* Frees the first letter. */
void outbox_shift(struct outbox *outbox);

void outbox_clear(struct outbox *outbox);
