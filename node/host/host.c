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

struct host *host_new(const struct host_config *config, const struct rules *rules,
                      const struct host_io *io)
{
    struct host *host = xcalloc(1, sizeof *host);
    host->config = *config;
    host->rules = rules;
    host->io = *io;
    host->lease = lease_new(config->lease_ms, &host->io, on_lease_lost, host);
    return host;
}

void host_free(struct host *host)
{
    links_free(host);
    MAP_FOREACH (node, &host->tenants)
        tenant_free(host, CONTAINER_OF(node, struct tenant, by_code));
    output_free(&host->output);
    buf_free(&host->scratch);
    buf_free(&host->frames);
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
        links_beat(host);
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
        .connections = map_count(&host->peers),
        .links = map_count(&host->links),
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
