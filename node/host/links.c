#include "common/mem.h"
#include "node/host/state.h"

#include <sodium.h>
#include <stdlib.h>

struct host_link *link_by_id(const struct host *host, uint64_t id)
{
    struct map_node *node = map_get(&host->links, id);
    return node ? CONTAINER_OF(node, struct host_link, by_id) : NULL;
}

void link_send(struct host *host, struct host_link *link, const struct link_frame *frame)
{
    host->frames.length = 0;
    link_write(&host->frames, frame);
    host->io.send(host->io.context, link->conn, host->frames.data, host->frames.length);
}

static void link_answer(struct host *host, struct host_link *link, const struct link_frame *frame,
                        struct link_frame answer)
{
    answer.client_id = frame->client_id;
    answer.attempt = frame->attempt;
    link_send(host, link, &answer);
}

void link_bounce(struct host *host, struct host_link *link, const struct link_frame *frame,
                 enum link_bounce why, const char *text)
{
    link_answer(
        host, link, frame,
        (struct link_frame){LINK_BOUNCE, why, .text = text, .length = text ? strlen(text) : 0});
}

void link_conclude(struct host *host, struct host_link *link, const struct link_frame *frame,
                   const char *line)
{
    link_answer(host, link, frame,
                (struct link_frame){LINK_DELIVER, DELIVERY_ANSWER | DELIVERY_OUT, .text = line,
                                    .length = strlen(line)});
}

void link_ping(struct host *host, struct host_link *link)
{
    link->pinged_ms = lease_clock_ms(host->lease);
    link_send(host, link,
              &(struct link_frame){LINK_PING, host->draining ? LINK_DRAINING : 0,
                                   .number = lease_clock_ms(host->lease)});
}

static void link_forget(struct host *host, struct host_link *link)
{
    map_remove(&host->links, &link->by_id);
    free(link);
}

/* Its players' clocks go back to the last moment at which they could have been heard, and wait. */
static void link_drop(struct host *host, struct host_link *link)
{
    for (struct peer *peer; (peer = LIST_FIRST(&link->peers));) {
        if (!peer->watching)
            schedule_set_back(host, peer->tenant, link->confirmed_ms);
        peer_strand(host, peer);
    }
    link_forget(host, link);
    schedule_open_gates(host);
}

static void link_hang_up(struct host *host, struct host_link *link)
{
    void *conn = link->conn;
    link_drop(host, link);
    host->io.hang_up(host->io.context, conn);
}

void host_link_lost(struct host *host, struct host_link *link)
{
    lease_read_time(host->lease);
    link_drop(host, link);
}

void links_beat(struct host *host)
{
    MAP_FOREACH (node, &host->links) {
        struct host_link *link = CONTAINER_OF(node, struct host_link, by_id);
        if (lease_clock_ms(host->lease) - link->confirmed_ms <= host->config.lease_ms) {
            link_ping(host, link);
        } else {
            log_event(LOG_WARN, "link_silent");
            link_hang_up(host, link);
        }
    }
}

void links_free(struct host *host)
{
    MAP_FOREACH (node, &host->peers)
        peer_free(host, CONTAINER_OF(node, struct peer, by_client));
    MAP_FOREACH (node, &host->links)
        link_forget(host, CONTAINER_OF(node, struct host_link, by_id));
}

struct host_link *host_link_open(struct host *host, void *conn, const struct link_frame *hello)
{
    lease_read_time(host->lease);
    if (hello->type != LINK_HELLO || hello->flags != LINK_VERSION ||
        hello->length != strlen(host->config.key) ||
        sodium_memcmp(hello->text, host->config.key, hello->length) != 0)
        return NULL;

    /* Frames still on their way over the caller's last link must not come after this one's. */
    MAP_FOREACH (node, &host->links) {
        struct host_link *other = CONTAINER_OF(node, struct host_link, by_id);
        if (other->caller == hello->client_id && other->serial >= hello->number)
            return NULL;
        if (other->caller == hello->client_id)
            link_hang_up(host, other);
    }

    struct host_link *link = xcalloc(1, sizeof *link);
    *link = (struct host_link){.conn = conn,
                               .caller = hello->client_id,
                               .serial = hello->number,
                               .confirmed_ms = lease_clock_ms(host->lease)};
    map_put(&host->links, &link->by_id, ++host->last_serial);
    link_ping(host, link);
    return link;
}

static void receive_for_room(struct host *host, struct host_link *link,
                             const struct link_frame *frame)
{
    struct tenant *tenant = tenant_find(host, frame->code);
    if (!tenant || tenant->state == TENANT_CLAIMING)
        claim_request(host, tenant, frame->code, link, frame);
    else if (tenant->state == TENANT_LIVE)
        peer_serve(host, tenant, link, frame);
    else if (lease_state(host->lease) == LEASE_VALID && tenant->state != TENANT_LEAVING)
        link_bounce(host, link, frame, BOUNCE_RESTORING, NULL);
    else
        link_bounce(host, link, frame, BOUNCE_LATER, NULL);
}

void host_link_receive(struct host *host, struct host_link *link, const struct link_frame *frame)
{
    lease_read_time(host->lease);
    switch (frame->type) {
    case LINK_MESSAGE:
    case LINK_STRAND:
        peer_receive(host, link, frame);
        break;
    case LINK_ENTER:
    case LINK_ATTACH:
    case LINK_DETACH:
    case LINK_OPERATE:
        receive_for_room(host, link, frame);
        break;
    case LINK_PONG:
        if (frame->number > link->confirmed_ms && frame->number <= link->pinged_ms)
            link->confirmed_ms = frame->number;
        schedule_open_gates(host);
        break;
    case LINK_DRAIN:
        host_drain(host);
        link_conclude(host, link, frame, "{\"t\":\"done\"}\n");
        break;
    default:
        break;
    }
}
