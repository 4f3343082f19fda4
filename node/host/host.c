#include "common/mem.h"
#include "node/host/state.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static void on_lease_lost(void *context)
{
    struct host *host = context;
    host->stats.breaks++;
    MAP_FOREACH (node, &host->tenants)
        ownership_break(host, CONTAINER_OF(node, struct tenant, by_code));
}

static void strand(struct host *host, struct tenant *tenant, uint64_t client_id)
{
    audience_remove(tenant->audience, client_id);
    if (tenant->state == TENANT_LIVE)
        tenant_step(host, tenant, (struct input){INPUT_STRAND, .client_id = client_id});
}

static void on_link_ending(void *context, uint64_t link_id, int64_t heard_ms)
{
    struct host *host = context;
    for (struct attachment client; clients_find_on_link(host->clients, link_id, &client);) {
        struct tenant *tenant = tenant_find(host, client.room);
        if (!client.watching)
            schedule_set_back(host, tenant, heard_ms);
        strand(host, tenant, client.client_id);
    }
    schedule_open_gates(host);
}

struct host *host_new(const struct host_config *config, const struct rules *rules,
                      const struct host_io *io)
{
    struct host *host = xcalloc(1, sizeof *host);
    host->config = *config;
    host->rules = rules;
    host->io = *io;
    host->lease = lease_new(config->lease_ms, &host->io, on_lease_lost, host);
    host->gateways = gateways_new(config->key, host->lease, &host->io, on_link_ending, host);
    host->clients = clients_new(host->gateways);
    return host;
}

void host_free(struct host *host)
{
    MAP_FOREACH (node, &host->tenants)
        tenant_free(host, CONTAINER_OF(node, struct tenant, by_code));
    output_free(&host->output);
    buf_free(&host->scratch);
    free(host->clients);
    gateways_free(host->gateways);
    free(host->lease);
    free(host);
}

void host_ask(struct host *host, struct tenant *tenant, struct store_request request)
{
    if (tenant) {
        request.code = tenant->code;
        request.ticket.serial = tenant->serial;
    }
    request.ticket.sent_us = lease_now_us(host->lease);
    host->io.store(host->io.context, &request);
}

void host_store_up(struct host *host, const char *run_id)
{
    lease_read_time(host->lease);
    lease_store_up(host->lease, run_id);
}

void host_store_down(struct host *host)
{
    lease_read_time(host->lease);
    lease_store_down(host->lease);
}

/* Looks for an owner for each unattended room that is not here. */
static void swept(struct host *host, const struct store_reply *reply)
{
    for (size_t i = 0; i < reply->swept.count; i++)
        if (!tenant_find(host, reply->swept.codes[i]))
            claim_request(host, NULL, reply->swept.codes[i], NULL, NULL);
}

void host_store_replied(struct host *host, const struct store_reply *reply)
{
    lease_read_time(host->lease);
    if (reply->result == STORE_FENCED) {
        host->stats.fenced_writes++;
        log_event(LOG_WARN, "write_fenced", "room", reply->code.text);
    }

    struct tenant *tenant = reply->ticket.serial ? tenant_find(host, reply->code) : NULL;
    if (tenant && tenant->serial != reply->ticket.serial)
        return;
    if (tenant && tenant->state == TENANT_CLAIMING)
        claim_replied(host, tenant, reply->op, reply);
    else if (tenant)
        ownership_replied(host, tenant, reply);
    else if ((reply->op == STORE_RENEW || reply->op == STORE_RESIGN) &&
             lease_replied(host->lease, reply))
        ownership_allow_restores(host);
    else if (reply->op == STORE_SWEEP && reply->result == STORE_OK && !host->draining)
        swept(host, reply);
}

uint64_t host_link_open(struct host *host, void *conn, const struct link_frame *hello)
{
    lease_read_time(host->lease);
    return gateways_accept(host->gateways, conn, hello);
}

void host_link_lost(struct host *host, uint64_t link_id)
{
    lease_read_time(host->lease);
    gateways_link_lost(host->gateways, link_id);
}

static void receive_for_room(struct host *host, struct return_address from,
                             const struct link_frame *frame)
{
    struct tenant *tenant = tenant_find(host, frame->code);
    if (!tenant || tenant->state == TENANT_CLAIMING)
        claim_request(host, tenant, frame->code, &from, frame);
    else if (tenant->state == TENANT_LIVE)
        tenant_serve(host, tenant, from, frame);
    else if (lease_state(host->lease) == LEASE_VALID && tenant->state != TENANT_LEAVING)
        gateways_bounce(host->gateways, from, BOUNCE_RESTORING, NULL);
    else
        gateways_bounce(host->gateways, from, BOUNCE_LATER, NULL);
}

static void receive_from_client(struct host *host, struct return_address from,
                                const struct link_frame *frame)
{
    struct code code;
    struct tenant *tenant =
        clients_find_room(host->clients, from, &code) ? tenant_find(host, code) : NULL;
    if (!tenant || tenant->state != TENANT_LIVE)
        return;
    if (frame->type == LINK_STRAND) {
        strand(host, tenant, from.client_id);
        return;
    }
    host->stats.commands++;
    tenant_serve(host, tenant, from, frame);
}

void host_link_receive(struct host *host, uint64_t link_id, const struct link_frame *frame)
{
    struct return_address from = {link_id, frame->client_id, frame->attempt};
    lease_read_time(host->lease);
    switch (frame->type) {
    case LINK_MESSAGE:
    case LINK_STRAND:
        receive_from_client(host, from, frame);
        break;
    case LINK_ENTER:
    case LINK_ATTACH:
    case LINK_DETACH:
    case LINK_OPERATE:
        receive_for_room(host, from, frame);
        break;
    case LINK_PONG:
        gateways_take_pong(host->gateways, link_id, frame);
        schedule_open_gates(host);
        break;
    case LINK_DRAIN:
        host_drain(host);
        gateways_conclude(host->gateways, from, "{\"t\":\"done\"}\n");
        break;
    default:
        break;
    }
}

void host_job_done(struct host *host, struct job *job, struct ticket ticket)
{
    lease_read_time(host->lease);
    struct tenant *tenant = tenant_find(host, ticket.code);
    if (!tenant || tenant->serial != ticket.serial || tenant->state != TENANT_LIVE)
        job->destroy(job);
    else if (!keeper_take_job(host, tenant, job))
        tenant_step(host, tenant, (struct input){INPUT_JOB, .job = job});
}

int64_t host_tick_us(struct host *host)
{
    lease_read_time(host->lease);
    int64_t now_ms = host_now_ms(host), lease_ms = host->config.lease_ms;
    int64_t renew_ms =
        lease_renew_ms(host->lease, (int64_t)map_count(&host->tenants), host->draining);
    if (now_ms >= host->beat_ms) {
        host->beat_ms = now_ms + lease_ms / LINK_BEATS_PER_LEASE;
        gateways_beat(host->gateways, lease_ms);
    }
    if (lease_state(host->lease) == LEASE_VALID && !host->draining &&
        !lease_is_young(host->lease) && now_ms >= host->sweep_ms) {
        host->sweep_ms = now_ms + lease_ms;
        host_ask(host, NULL, (struct store_request){.op = STORE_SWEEP});
    }
    ownership_restore_some(host);
    if (host->draining && now_ms >= host->drain_ms) {
        host->drain_ms = now_ms + HANDOVER_PERIOD_MS;
        ownership_drain(host);
    }
    if (host->leaving && !map_count(&host->tenants))
        lease_resign(host->lease);

    int64_t wake_ms = lease_real_time_ms(host->lease, schedule_run(host));
    if (host->draining && map_count(&host->tenants))
        wake_ms = min_of(wake_ms, host->drain_ms);
    return 1000 * min_of(wake_ms, min_of(renew_ms, host->beat_ms));
}

void host_drain(struct host *host)
{
    if (host->draining)
        return;
    log_event(LOG_INFO, "draining");
    host->draining = true;
    gateways_announce_drain(host->gateways);
    lease_hurry(host->lease);
    host->beat_ms = 0; /* tell Redis and the gateways before any room moves */
}

void host_leave(struct host *host)
{
    host_drain(host);
    host->leaving = true;
}

bool host_has_left(const struct host *host)
{
    return lease_state(host->lease) == LEASE_RESIGNED;
}

const struct host_stats *host_stats(const struct host *host)
{
    return &host->stats;
}

struct host_census host_census(const struct host *host)
{
    struct host_census census = {
        .connections = clients_count(host->clients),
        .links = gateways_count(host->gateways),
        .leased = lease_state(host->lease) == LEASE_VALID,
        .draining = host->draining,
    };
    MAP_FOREACH (node, &host->tenants) {
        const struct room_status *status = &CONTAINER_OF(node, struct tenant, by_code)->status;
        for (int i = 0; i < host->rules->game_count && !status->closed; i++)
            if (host->rules->games[i].game == status->game)
                ++*(status->playing ? &census.rooms[i].playing : &census.rooms[i].lobby);
    }
    return census;
}
