#include "gateway/limit/outbox.h"

#include "common/mem.h"

#include <stdlib.h>
#include <string.h>

void outbox_init(struct outbox *outbox)
{
    *outbox = (struct outbox){0};
    TAILQ_INIT(&outbox->letters);
}

static void discard(struct outbox *outbox, struct letter *letter)
{
    TAILQ_REMOVE(&outbox->letters, letter, in_outbox);
    outbox->bytes -= sizeof *letter + letter->length;
    if (outbox->view == letter)
        outbox->view = NULL;
    free(letter);
}

bool outbox_add(struct outbox *outbox, const char *text, size_t length, bool is_view)
{
    bool supersedes = is_view && outbox->view;
    if (supersedes)
        discard(outbox, outbox->view);

    struct letter *letter = xcalloc(1, sizeof *letter + length);
    letter->length = length;
    memcpy(letter->text, text, length);
    TAILQ_INSERT_TAIL(&outbox->letters, letter, in_outbox);
    outbox->bytes += sizeof *letter + length;
    if (is_view)
        outbox->view = letter;
    return supersedes;
}

void outbox_shift(struct outbox *outbox)
{
    discard(outbox, TAILQ_FIRST(&outbox->letters));
}

void outbox_clear(struct outbox *outbox)
{
    struct letter *letter, *next;
    TAILQ_FOREACH_SAFE (letter, &outbox->letters, in_outbox, next)
        discard(outbox, letter);
}
