/* Nothing that a room says leaves the node until Redis has every entry made before it. */
#include "node/host/state.h"

/* In an outbox, each of these is followed by its frame. */
struct envelope {
    int64_t index; /* of the entry that it waits for */
    uint64_t link, client_id;
    uint32_t size;
    uint16_t attempt;
};

struct link_frame commit_frame(const struct host *host, const struct delivery *delivery,
                               uint16_t attempt, int64_t v)
{
    return (struct link_frame){
        .type = LINK_DELIVER,
        .flags = delivery->flags,
        .attempt = attempt,
        .client_id = delivery->client_id,
        .number = v,
        .text = delivery->length ? host->output.text.data + delivery->offset : NULL,
        .length = delivery->length,
    };
}

static void enclose(struct tenant *tenant, const struct peer *peer, const struct link_frame *frame)
{
    struct buf *outbox = &tenant->outbox;
    struct envelope envelope = {tenant->index, peer->link->by_id.key, frame->client_id, 0,
                                frame->attempt};
    size_t start = outbox->length;
    buf_reserve(outbox, sizeof envelope + frame->length + 32);
    outbox->length += sizeof envelope;
    link_write(outbox, frame);
    envelope.size = outbox->length - start - sizeof envelope;
    memcpy(outbox->data + start, &envelope, sizeof envelope);
}

void commit_output(struct host *host, struct tenant *tenant)
{
    const struct output *output = &host->output;
    if (output->entry.length)
        keeper_write(host, tenant, &output->entry);

    for (size_t i = 0; i < output->delivery_count; i++) {
        const struct delivery *delivery = &output->deliveries[i];
        struct peer *peer = peer_by_client(host, delivery->client_id);
        if (!peer || peer->tenant != tenant)
            continue;
        struct link_frame frame = commit_frame(host, delivery, peer->attempt, tenant->status.v);
        if (tenant->stored_index == tenant->index)
            link_send(host, peer->link, &frame);
        else
            enclose(tenant, peer, &frame);
        if (delivery->flags & DELIVERY_OUT)
            peer_free(host, peer);
    }
}

/* Takes out the envelopes up to `index`, and sends their frames or bounces in their place. */
static void empty_outbox(struct host *host, struct tenant *tenant, int64_t index, bool stored)
{
    struct buf *outbox = &tenant->outbox;
    size_t at = 0;
    for (struct envelope envelope; at < outbox->length; at += sizeof envelope + envelope.size) {
        memcpy(&envelope, outbox->data + at, sizeof envelope);
        if (envelope.index > index)
            break;
        struct host_link *link = link_by_id(host, envelope.link);
        if (link && stored)
            host->io.send(host->io.context, link->conn, outbox->data + at + sizeof envelope,
                          envelope.size);
        else if (link)
            link_bounce(
                host, link,
                &(struct link_frame){.client_id = envelope.client_id, .attempt = envelope.attempt},
                BOUNCE_DROPPED, NULL);
    }
    buf_consume(outbox, at);
    if (!outbox->length)
        buf_free(outbox);
}

void commit_confirmed(struct host *host, struct tenant *tenant, int64_t index)
{
    tenant->stored_index = index;
    empty_outbox(host, tenant, index, true);
}

void commit_abandon(struct host *host, struct tenant *tenant)
{
    empty_outbox(host, tenant, INT64_MAX, false);
    for (struct peer *peer; (peer = TAILQ_FIRST(&tenant->peers));) {
        link_bounce(
            host, peer->link,
            &(struct link_frame){.client_id = peer->by_client.key, .attempt = peer->attempt},
            BOUNCE_DROPPED, NULL);
        peer_free(host, peer);
    }
}
