#include "node/host/inbox.h"

#include "common/mem.h"

#include <bsd/sys/queue.h>
#include <stdlib.h>

struct queued {
    struct inbox_item item;
    STAILQ_ENTRY(queued) next;
};

struct inbox {
    STAILQ_HEAD(, queued) items;
    size_t count;
};

struct inbox *inbox_new(void)
{
    struct inbox *inbox = xcalloc(1, sizeof *inbox);
    STAILQ_INIT(&inbox->items);
    return inbox;
}

void inbox_free(struct inbox *inbox)
{
    inbox_clear(inbox);
    free(inbox);
}

void inbox_push(struct inbox *inbox, const struct inbox_item *item)
{
    struct queued *queued = xcalloc(1, sizeof *queued);
    queued->item = *item;
    queued->item.frame.text =
        item->frame.length ? xmemdup(item->frame.text, item->frame.length) : NULL;
    STAILQ_INSERT_TAIL(&inbox->items, queued, next);
    inbox->count++;
}

struct inbox_item inbox_pop(struct inbox *inbox)
{
    struct queued *queued = STAILQ_FIRST(&inbox->items);
    struct inbox_item item = queued->item;
    STAILQ_REMOVE_HEAD(&inbox->items, next);
    inbox->count--;
    free(queued);
    return item;
}

size_t inbox_count(const struct inbox *inbox)
{
    return inbox->count;
}

void inbox_clear(struct inbox *inbox)
{
    while (inbox->count) {
        struct inbox_item item = inbox_pop(inbox);
        free((char *)item.frame.text);
        if (item.job)
            item.job->destroy(item.job);
    }
}
