#include "gateway/limit/outbox.h"

#include "common/mem.h"

#include <stdlib.h>
#include <string.h>
#include <utlist.h>

static void discard(struct outbox *outbox, struct letter *letter)
{
    DL_DELETE2(outbox->first, letter, previous, next);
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
    DL_APPEND2(outbox->first, letter, previous, next);
    outbox->bytes += sizeof *letter + length;
    if (is_view)
        outbox->view = letter;
    return supersedes;
}

void outbox_shift(struct outbox *outbox)
{
    discard(outbox, outbox->first);
}

void outbox_clear(struct outbox *outbox)
{
    while (outbox->first)
        outbox_shift(outbox);
}
