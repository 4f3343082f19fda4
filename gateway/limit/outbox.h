/* Messages that wait for a slow reader. A zeroed outbox is empty, and an empty one owns nothing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct letter {
    struct letter *next, *previous;
    size_t length;
    char text[];
};

struct outbox {
    struct letter *first; /* its `previous` is the last */
    struct letter *view;  /* the one view among them, if there is one */
    size_t bytes;
};

/* Appends a copy. A view takes the place, but not the position, of an earlier one: returns true. */
bool outbox_add(struct outbox *outbox, const char *text, size_t length, bool is_view);

/* Frees the first letter. */
void outbox_shift(struct outbox *outbox);

void outbox_clear(struct outbox *outbox);
