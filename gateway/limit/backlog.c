#include "gateway/limit/backlog.h"

#include "common/mem.h"

#include <stdlib.h>
#include <string.h>

void backlog_init(struct backlog *backlog)
{
    *backlog = (struct backlog){0};
    TAILQ_INIT(&backlog->letters);
}

static void discard(struct backlog *backlog, struct letter *letter)
{
    TAILQ_REMOVE(&backlog->letters, letter, in_backlog);
    backlog->bytes -= sizeof *letter + letter->length;
    if (backlog->view == letter)
        backlog->view = NULL;
    free(letter);
}

bool backlog_add(struct backlog *backlog, const char *text, size_t length, bool is_view)
{
    bool supersedes = is_view && backlog->view;
    if (supersedes)
        discard(backlog, backlog->view);

    struct letter *letter = xcalloc(1, sizeof *letter + length);
    letter->length = length;
    memcpy(letter->text, text, length);
    TAILQ_INSERT_TAIL(&backlog->letters, letter, in_backlog);
    backlog->bytes += sizeof *letter + length;
    if (is_view)
        backlog->view = letter;
    return supersedes;
}

void backlog_shift(struct backlog *backlog)
{
    discard(backlog, TAILQ_FIRST(&backlog->letters));
}

void backlog_clear(struct backlog *backlog)
{
    struct letter *letter, *next;
    TAILQ_FOREACH_SAFE (letter, &backlog->letters, in_backlog, next)
        discard(backlog, letter);
}
