/* Messages that wait for a slow reader. An empty backlog owns no memory. */
#pragma once

#include <bsd/sys/queue.h>
#include <stdbool.h>
#include <stddef.h>

struct letter {
    TAILQ_ENTRY(letter) in_backlog;
    size_t length;
    char text[];
};

struct backlog {
    TAILQ_HEAD(, letter) letters;
    struct letter *view; /* the one view among them, if there is one */
    size_t bytes;
};

/* The backlog must not move afterwards. */
void backlog_init(struct backlog *backlog);

/* The oldest letter, or NULL. */
static inline const struct letter *backlog_first(const struct backlog *backlog)
{
    return TAILQ_FIRST(&backlog->letters);
}

/* Appends a copy. Adding a view drops any view that still waits, and then returns true. */
bool backlog_add(struct backlog *backlog, const char *text, size_t length, bool is_view);

/* Frees the first letter. */
void backlog_shift(struct backlog *backlog);

void backlog_clear(struct backlog *backlog);
