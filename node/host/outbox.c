#include "node/host/outbox.h"

#include "common/mem.h"

#include <stdlib.h>

struct envelope {
    int64_t index;
    struct return_address to;
    size_t size; /* of the frame that follows it */
};

struct outbox {
    struct gateways *gateways;
    struct buf envelopes;
};

struct outbox *outbox_new(struct gateways *gateways)
{
    struct outbox *outbox = xcalloc(1, sizeof *outbox);
    outbox->gateways = gateways;
    return outbox;
}

void outbox_free(struct outbox *outbox)
{
    buf_free(&outbox->envelopes);
    free(outbox);
}

void outbox_put(struct outbox *outbox, int64_t index, struct return_address to,
                struct link_frame frame)
{
    struct buf *envelopes = &outbox->envelopes;
    struct envelope envelope = {index, to, 0};
    size_t start = envelopes->length;
    frame.client_id = to.client_id;
    frame.attempt = to.attempt;
    buf_reserve(envelopes, sizeof envelope + frame.length + 32);
    envelopes->length += sizeof envelope;
    link_write(envelopes, &frame);
    envelope.size = envelopes->length - start - sizeof envelope;
    memcpy(envelopes->data + start, &envelope, sizeof envelope);
}

static void take_out(struct outbox *outbox, int64_t last_index, bool stored)
{
    struct buf *envelopes = &outbox->envelopes;
    size_t at = 0;
    for (struct envelope envelope; at < envelopes->length; at += sizeof envelope + envelope.size) {
        memcpy(&envelope, envelopes->data + at, sizeof envelope);
        if (envelope.index > last_index)
            break;
        if (stored)
            gateways_send_bytes(outbox->gateways, envelope.to.link_id,
                                envelopes->data + at + sizeof envelope, envelope.size);
        else
            gateways_bounce(outbox->gateways, envelope.to, BOUNCE_DROPPED, NULL);
    }
    buf_consume(envelopes, at);
    if (!envelopes->length)
        buf_free(envelopes);
}

void outbox_send(struct outbox *outbox, int64_t stored_index)
{
    take_out(outbox, stored_index, true);
}

void outbox_bounce(struct outbox *outbox)
{
    take_out(outbox, INT64_MAX, false);
}
