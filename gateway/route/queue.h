/*
 * A session's messages, in the order sent. Only the first is ever in flight, and it stays here
 * until it is answered: so it can be sent again, and a later `ack` can never hide a refusal that
 * was lost.
 */
#pragma once

#include "common/buf.h"
#include "gateway/route/message.h"

enum { QUEUE_BYTES_MAX = 256 << 10 }; /* a message beyond this is `rate_limited` */

/* False, adding nothing, if the queue would pass QUEUE_BYTES_MAX. */
bool queue_push(struct buf *queue, const struct message *message);

/* The first message, with no `json`. Its text is valid until the queue changes. */
struct message queue_first(const struct buf *queue);
void queue_pop(struct buf *queue);

/* Whether the last `leave` or admission in the queue is a `leave`. */
bool queue_ends_outside(const struct buf *queue);
