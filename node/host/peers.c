/* Turns a gateway's frames into a room's inputs, and remembers the way back to each connection. */
#include "common/field.h"
#include "common/mem.h"
#include "node/host/state.h"

#include <stdlib.h>

struct peer *peer_by_client(const struct host *host, uint64_t client_id)
{
    struct map_node *node = map_get(&host->peers, client_id);
    return node ? CONTAINER_OF(node, struct peer, by_client) : NULL;
}

void peer_free(struct host *host, struct peer *peer)
{
    map_remove(&host->peers, &peer->by_client);
    LIST_REMOVE(peer, of_link);
    TAILQ_REMOVE(&peer->tenant->peers, peer, of_tenant);
    free(peer);
}

void peer_strand(struct host *host, struct peer *peer)
{
    struct tenant *tenant = peer->tenant;
    struct input input = {INPUT_STRAND, .client_id = peer->by_client.key};
    peer_free(host, peer);
    if (tenant->state == TENANT_LIVE)
        tenant_step(host, tenant, input);
}

static void peer_add(struct host *host, struct tenant *tenant, struct host_link *link,
                     const struct link_frame *frame, bool watching)
{
    struct peer *peer = peer_by_client(host, frame->client_id);
    if (peer)
        peer_free(host, peer);
    peer = xcalloc(1, sizeof *peer);
    *peer = (struct peer){
        .link = link, .tenant = tenant, .attempt = frame->attempt, .watching = watching};
    map_put(&host->peers, &peer->by_client, frame->client_id);
    LIST_INSERT_HEAD(&link->peers, peer, of_link);
    if (watching)
        TAILQ_INSERT_TAIL(&tenant->peers, peer, of_tenant);
    else
        TAILQ_INSERT_HEAD(&tenant->peers, peer, of_tenant);
}

json_t *peer_message(const struct link_frame *frame)
{
    return frame->length ? json_loadb(frame->text, frame->length, 0, NULL) : NULL;
}

static struct input input_of(const struct link_frame *frame, const json_t *message)
{
    static const enum input_kind kinds[] = {
        [LINK_MESSAGE] = INPUT_MESSAGE, [LINK_ENTER] = INPUT_ENTER,
        [LINK_ATTACH] = INPUT_ATTACH,   [LINK_DETACH] = INPUT_DETACH,
        [LINK_OPERATE] = INPUT_OPERATE,
    };
    return (struct input){kinds[frame->type], .client_id = frame->client_id,
                          .token_hash = frame->token_hash, .seen_v = frame->number,
                          .message = message};
}

void peer_serve(struct host *host, struct tenant *tenant, struct host_link *link,
                const struct link_frame *frame)
{
    json_t *message = peer_message(frame);
    peer_add(host, tenant, link, frame, field_is(message, "t", "watch"));
    tenant_step(host, tenant, input_of(frame, message));
    json_decref(message);
}

/* A message that is dropped here has a `bye` or a bounce on its way to the gateway already. */
void peer_receive(struct host *host, struct host_link *link, const struct link_frame *frame)
{
    struct peer *peer = peer_by_client(host, frame->client_id);
    if (!peer || peer->link != link || peer->attempt != frame->attempt ||
        peer->tenant->state != TENANT_LIVE)
        return;
    if (frame->type == LINK_STRAND) {
        peer_strand(host, peer);
        return;
    }
    host->stats.commands++;
    json_t *message = peer_message(frame);
    tenant_step(host, peer->tenant, input_of(frame, message));
    json_decref(message);
}

void peer_turn_away(struct host *host, struct room *room, struct host_link *link,
                    const struct link_frame *frame)
{
    json_t *message = peer_message(frame);
    struct input input = input_of(frame, message);
    room_step(room, &input, &host->output);
    json_decref(message);
    if (host->output.refusal)
        tally_add(&host->stats.refusals, host->output.refusal);

    struct link_frame answer = commit_frame(host, &host->output.deliveries[0], frame->attempt, 0);
    link_send(host, link, &answer);
}
