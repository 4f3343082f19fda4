#include "gateway/route/queue.h"

enum { KEPT_CAPACITY = 256 }; /* enough for a move, so that playing allocates nothing */

/* Each is followed by its text. */
struct item {
    int64_t seq;
    uint32_t length;
    enum message_kind kind;
};

static struct item item_at(const struct buf *queue, size_t offset)
{
    struct item item;
    memcpy(&item, queue->data + offset, sizeof item);
    return item;
}

bool queue_push(struct buf *queue, const struct message *message)
{
    struct item item = {message->seq, (uint32_t)message->length, message->kind};
    if (queue->length + sizeof item + message->length > QUEUE_BYTES_MAX)
        return false;
    buf_add(queue, &item, sizeof item);
    buf_add(queue, message->text, message->length);
    return true;
}

struct message queue_first(const struct buf *queue)
{
    struct item item = item_at(queue, 0);
    return (struct message){item.kind, item.seq, queue->data + sizeof item, item.length, NULL};
}

void queue_pop(struct buf *queue)
{
    buf_consume(queue, sizeof(struct item) + item_at(queue, 0).length);
    if (!queue->length && queue->capacity > KEPT_CAPACITY)
        buf_free(queue);
}

bool queue_ends_outside(const struct buf *queue)
{
    bool outside = false;
    for (size_t offset = 0; offset < queue->length;) {
        struct item item = item_at(queue, offset);
        if (item.kind == MESSAGE_LEAVE || message_is_admission(item.kind))
            outside = item.kind == MESSAGE_LEAVE;
        offset += sizeof item + item.length;
    }
    return outside;
}
