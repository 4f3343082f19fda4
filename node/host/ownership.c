/*
 * After any write that may have failed, a room in memory may be ahead of Redis, or no longer this
 * node's at all. So it is broken: its connections are bounced and nothing runs. Once the node's
 * lease is renewed, one script settles it, by storing the whole room or by refusing to.
 */
#include "common/mem.h"
#include "node/host/state.h"

#include <assert.h>

void ownership_break(struct host *host, struct tenant *tenant)
{
    if (tenant->state == TENANT_CLAIMING) {
        claim_abandon(host, tenant, BOUNCE_LATER, NULL);
        return;
    }
    tenant->serial = ++host->last_serial;
    tenant_set_state(host, tenant, TENANT_BROKEN);
    outbox_bounce(tenant->outbox);
    audience_bounce(tenant->audience);
}

void ownership_allow_restores(struct host *host)
{
    for (struct tenant *tenant; (tenant = LIST_FIRST(&host->broken));) {
        LIST_REMOVE(tenant, of_broken);
        LIST_INSERT_HEAD(&host->restorable, tenant, of_broken);
    }
}

void ownership_restore_some(struct host *host)
{
    struct tenant *tenant;
    while (host->restoring_bytes < RESTORE_BYTES_MAX && (tenant = LIST_FIRST(&host->restorable))) {
        bool open = tenant->status.game && !tenant->status.closed;
        tenant_set_state(host, tenant, TENANT_RESTORING);
        keeper_snapshot(host, tenant, open ? STORE_RESTORE : STORE_CLOSE);
        host->restoring_bytes += tenant->keeper.snapshot_size;
    }
}

static void release_when_stored(struct host *host, struct tenant *tenant)
{
    if (tenant->state != TENANT_LEAVING || tenant->stored_index != tenant->index)
        return;
    if (tenant->status.game)
        host_ask(host, tenant,
                 (struct store_request){STORE_RELEASE, .lease = tenant_lease(host, tenant)});
    else /* the entry that was to make it was refused */
        keeper_snapshot(host, tenant, STORE_CLOSE);
}

void ownership_release(struct host *host, struct tenant *tenant)
{
    tenant_set_state(host, tenant, TENANT_LEAVING);
    release_when_stored(host, tenant);
}

void ownership_drain(struct host *host)
{
    MAP_FOREACH (node, &host->tenants) {
        struct tenant *tenant = CONTAINER_OF(node, struct tenant, by_code);
        if (host->handovers >= HANDOVERS_MAX)
            break;
        if (tenant->state == TENANT_LIVE && !tenant->status.closed)
            ownership_release(host, tenant);
    }
}

static void let_go(struct host *host, struct tenant *tenant)
{
    outbox_bounce(tenant->outbox);
    audience_bounce(tenant->audience);
    tenant_free(host, tenant);
}

static void on_failure(struct host *host, struct tenant *tenant, const struct store_reply *reply)
{
    if (tenant->state == TENANT_RESTORING && reply->result == STORE_FENCED) {
        log_event(LOG_WARN, "room_lost", "room", tenant->code.text);
        host->stats.rooms_lost++;
        let_go(host, tenant);
        return;
    }
    if (reply->result == STORE_FAILED && tenant->state != TENANT_RESTORING)
        log_event(LOG_WARN, "write_failed", "room", tenant->code.text, "why", reply->why);
    ownership_break(host, tenant);
}

static void on_closed(struct host *host, struct tenant *tenant)
{
    if (!tenant->status.game || tenant->status.game->persistent)
        host_ask(host, NULL, (struct store_request){STORE_REMOVE_PERSISTENT, .code = tenant->code});
    if (tenant->watched)
        host_ask(host, NULL, (struct store_request){STORE_REMOVE_UNATTENDED, .code = tenant->code});
    outbox_send(tenant->outbox, tenant->index);
    let_go(host, tenant);
}

void ownership_replied(struct host *host, struct tenant *tenant, const struct store_reply *reply)
{
    if (reply->result == STORE_FENCED || reply->result == STORE_FAILED) {
        on_failure(host, tenant, reply);
        return;
    }
    switch (reply->op) {
    case STORE_APPEND:
        assert(reply->ticket.index == tenant->stored_index + 1);
        histogram_add(&host->stats.commits, lease_now_us(host->lease) - reply->ticket.sent_us);
        outbox_send(tenant->outbox, tenant->stored_index = reply->ticket.index);
        keeper_continue(host, tenant);
        release_when_stored(host, tenant);
        break;
    case STORE_RESTORE:
        log_event(LOG_DEBUG, "room_restored", "room", tenant->code.text);
        if (tenant->status.unattended || !tenant->ttl_ms) /* the lists may have been lost too */
            tenant_touch(host, tenant);
        tenant_resume(host, tenant);
        break;
    case STORE_RELEASE:
        log_event(LOG_INFO, tenant->status.asleep ? "room_asleep" : "room_released", "room",
                  tenant->code.text);
        host->stats.handovers += !tenant->status.asleep;
        let_go(host, tenant);
        break;
    case STORE_CLOSE:
        on_closed(host, tenant);
        break;
    case STORE_PAIR:
        if (reply->result == STORE_TAKEN && tenant->state == TENANT_LIVE)
            tenant_step(host, tenant, (struct input){.kind = INPUT_WITHDRAW});
        break;
    default:
        break;
    }
}
