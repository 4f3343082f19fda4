#include "common/field.h"
#include "common/mem.h"
#include "node/host/state.h"

#include <stdlib.h>

enum {
    TOUCHES_PER_TTL = 4,
    /* A gateway that is cut off sends its players elsewhere after five leases; then they reconnect.
     */
    HOLD_LEASES = 5,
    HOLD_EXTRA_MS = 5000,
};

struct tenant *tenant_new(struct host *host, struct code code)
{
    struct tenant *tenant = xcalloc(1, sizeof *tenant);
    tenant->code = code;
    tenant->serial = ++host->last_serial;
    tenant->stopped = true;
    tenant->touch_ms = tenant->give_up_ms = tenant->offer_ms = tenant->wake_ms = NEVER;
    tenant->audience = audience_new(host->clients, code);
    tenant->outbox = outbox_new(host->gateways);
    map_put(&host->tenants, &tenant->by_code, code_number(code));
    return tenant;
}

struct tenant *tenant_find(const struct host *host, struct code code)
{
    struct map_node *node = map_get(&host->tenants, code_number(code));
    return node ? CONTAINER_OF(node, struct tenant, by_code) : NULL;
}

void tenant_set_state(struct host *host, struct tenant *tenant, enum tenancy state)
{
    if (tenant->state == TENANT_BROKEN)
        LIST_REMOVE(tenant, of_broken);
    if (state == TENANT_BROKEN)
        LIST_INSERT_HEAD(&host->broken, tenant, of_broken);
    if (tenant->state == TENANT_RESTORING)
        host->restoring_bytes -= tenant->keeper.snapshot_size;
    host->handovers += (state == TENANT_LEAVING) - (tenant->state == TENANT_LEAVING);
    tenant->state = state;
    schedule_update(host, tenant);
}

void tenant_free(struct host *host, struct tenant *tenant)
{
    tenant_set_state(host, tenant, TENANT_CLAIMING); /* in which it is on no list */
    host->suspects -= tenant->suspect;
    map_remove(&host->tenants, &tenant->by_code);
    claim_free(tenant->claim);
    room_free(tenant->room);
    buf_free(&tenant->keeper.transcript);
    outbox_free(tenant->outbox);
    audience_free(tenant->audience);
    free(tenant);
}

static int64_t ttl_ms(const struct host *host, const struct tenant *tenant)
{
    const struct room_status *status = &tenant->status;
    bool forever = status->game && status->game->persistent && !status->closed;
    return forever ? 0 : host->config.room_ttl_ms + status->longest_wait_ms;
}

struct store_lease tenant_lease(struct host *host, struct tenant *tenant)
{
    tenant->ttl_ms = ttl_ms(host, tenant);
    return (struct store_lease){tenant->epoch, lease_terms_of(tenant->status.game, 0),
                                tenant->ttl_ms};
}

/* Renews the room's keys and its places in lists, and clears its count of attempts. */
void tenant_touch(struct host *host, struct tenant *tenant)
{
    const struct room_status *status = &tenant->status;
    host_ask(host, tenant,
             (struct store_request){STORE_TOUCH, .lease = tenant_lease(host, tenant)});
    if (status->unattended || tenant->watched)
        host_ask(host, tenant,
                 (struct store_request){status->unattended ? STORE_ADD_UNATTENDED
                                                           : STORE_REMOVE_UNATTENDED,
                                        .unattended.ttl_ms = tenant->ttl_ms});
    if (!tenant->ttl_ms)
        host_ask(host, tenant,
                 (struct store_request){STORE_ADD_PERSISTENT, .persistent.limit = INT32_MAX});
    tenant->watched = status->unattended;
    tenant->touch_ms = lease_clock_ms(host->lease) + host->config.room_ttl_ms / TOUCHES_PER_TTL;
    host->suspects -= tenant->suspect;
    tenant->suspect = false;
}

void tenant_plan_touch(struct host *host, struct tenant *tenant, int64_t within_ms)
{
    tenant->touch_ms =
        lease_clock_ms(host->lease) + min_of(within_ms, host->config.room_ttl_ms / TOUCHES_PER_TTL);
}

void tenant_ask_pool(struct host *host, struct tenant *tenant, struct buf *pool, bool take)
{
    /* The offer outlasts a failover, so that the next to ask finds the room on its new node. */
    host_ask(host, tenant,
             (struct store_request){
                 STORE_PAIR,
                 .pair = {buf_text(pool), 2 * host->config.lease_ms + 4 * OFFER_PERIOD_MS, take}});
}

/*
 * Whoever takes a code from the pool may die before entering the room. So a room that waits keeps
 * offering itself, and if it finds another on offer, its player goes there.
 */
void tenant_offer(struct host *host, struct tenant *tenant)
{
    host->scratch.length = 0;
    room_pool(tenant->room, &host->scratch);
    tenant_ask_pool(host, tenant, &host->scratch, false);
    tenant->offer_ms = lease_clock_ms(host->lease) + OFFER_PERIOD_MS;
}

static void plan_timers(struct host *host, struct tenant *tenant, enum input_kind cause)
{
    bool more = cause == INPUT_RECOVER || (cause == INPUT_STRAND && host->output.entry.length);
    if (!tenant->status.stranded)
        tenant->give_up_ms = NEVER;
    else if (more || tenant->give_up_ms == NEVER)
        tenant->give_up_ms =
            lease_clock_ms(host->lease) + HOLD_LEASES * host->config.lease_ms + HOLD_EXTRA_MS;

    if (!tenant->status.seeking)
        tenant->offer_ms = NEVER;
    else if (tenant->offer_ms == NEVER)
        tenant->offer_ms = lease_clock_ms(host->lease) + OFFER_PERIOD_MS;
    schedule_update(host, tenant);
}

static void note_changes(struct host *host, struct tenant *tenant, const struct room_status *before)
{
    const struct room_status *status = &tenant->status;
    if (host->output.refusal)
        tally_add(&host->stats.refusals, host->output.refusal);
    if (status->game && !before->game) {
        host->stats.rooms_created++;
        log_event(LOG_INFO, "room_created", "room", tenant->code.text, "game", status->game->name);
    }
    if (status->closed && !before->closed) {
        host->stats.rooms_closed++;
        log_event(LOG_INFO, "room_closed", "room", tenant->code.text);
    }
    /* Before the entry, so that what it begins is never stored with too short a life. */
    if (status->game && !status->closed &&
        (ttl_ms(host, tenant) != tenant->ttl_ms || status->unattended != tenant->watched) &&
        host->output.entry.length)
        tenant_touch(host, tenant);
}

static void deliver(struct host *host, struct tenant *tenant)
{
    const struct output *output = &host->output;
    for (size_t i = 0; i < output->delivery_count; i++) {
        const struct delivery *delivery = &output->deliveries[i];
        const struct return_address *to = audience_find(tenant->audience, delivery->client_id);
        if (!to)
            continue;
        struct link_frame frame = frame_of_delivery(output, delivery, tenant->status.v);
        if (tenant->stored_index == tenant->index)
            gateways_send(host->gateways, *to, frame);
        else
            outbox_add(tenant->outbox, tenant->index, *to, frame);
        if (delivery->flags & DELIVERY_OUT)
            audience_remove(tenant->audience, delivery->client_id);
    }
}

void tenant_step(struct host *host, struct tenant *tenant, struct input input)
{
    struct job *refused[COUNT_OF(host->output.jobs)];
    int refused_count = 0;

    input.now_ms = schedule_room_time_ms(host, tenant);
    if (input.kind != INPUT_TIME) /* whatever arrives before a deadline has fired is in time */
        input.now_ms = min_of(input.now_ms, tenant->status.deadline_ms);
    room_step(tenant->room, &input, &host->output);

    struct room_status before = tenant->status;
    tenant->status = room_status(tenant->room);
    note_changes(host, tenant, &before);
    if (host->output.entry.length)
        keeper_write(host, tenant, &host->output.entry);
    deliver(host, tenant);
    plan_timers(host, tenant, input.kind);

    for (int i = 0; i < host->output.job_count; i++)
        if (!host->io.work(host->io.context, host->output.jobs[i],
                           (struct ticket){tenant->code, tenant->serial}))
            refused[refused_count++] = host->output.jobs[i];
    for (int i = 0; i < refused_count; i++)
        tenant_step(host, tenant,
                    (struct input){INPUT_JOB, .job = refused[i], .job_refused = true});
}

void tenant_serve(struct host *host, struct tenant *tenant, struct return_address from,
                  const struct link_frame *frame)
{
    json_t *message = frame_message(frame);
    if (frame->type != LINK_MESSAGE)
        audience_add(tenant->audience, from, field_is(message, "t", "watch"));
    tenant_step(host, tenant, frame_input(frame, message));
    json_decref(message);
}

void tenant_resume(struct host *host, struct tenant *tenant)
{
    tenant->generation = lease_data_generation(host->lease);
    tenant->ttl_ms = ttl_ms(host, tenant);
    tenant->stored_index = tenant->index;
    tenant_set_state(host, tenant, TENANT_LIVE);
    tenant_step(host, tenant, (struct input){.kind = INPUT_RECOVER});
}
