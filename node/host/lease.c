/*
 * The node's own lease. It is counted from when a renewal was sent, so the node always believes it
 * over before Redis does, and has fallen silent before anyone may adopt its rooms.
 */
#include "common/mem.h"
#include "node/host/state.h"

static int64_t renewal_period_ms(const struct host *host)
{
    return host->config.lease_ms / RENEWALS_PER_LEASE;
}

static int64_t clock_limit_ms(const struct host *host)
{
    return host->renewed_ms + 2 * renewal_period_ms(host);
}

void lease_advance_clock(struct host *host)
{
    int64_t until_ms = earliest(host_now_ms(host), clock_limit_ms(host));
    if (until_ms > host->clock_real_ms)
        host->clock_ms += until_ms - host->clock_real_ms;
    host->clock_real_ms = host_now_ms(host);
}

int64_t lease_real_time_ms(const struct host *host, int64_t clock_ms)
{
    int64_t ahead_ms = clock_ms - host->clock_ms;
    return ahead_ms > clock_limit_ms(host) - host_now_ms(host) ? NEVER
                                                               : host_now_ms(host) + ahead_ms;
}

void lease_renew(struct host *host)
{
    host->renew_ms = host_now_ms(host) + renewal_period_ms(host);
    if (!host->store_up || host->resigning || host->left)
        return;
    host_ask(
        host, NULL,
        (struct store_request){
            .op = STORE_RENEW,
            .renew = {host->config.lease_ms, (int64_t)map_count(&host->tenants), host->draining},
        });
}

void lease_lose(struct host *host, const char *why)
{
    if (!host->leased)
        return;
    log_event(LOG_WARN, "lease_lost", "why", why);
    host->leased = false;
    host->ever_broken = true;
    host->stats.breaks++;
    MAP_FOREACH (node, &host->tenants)
        ownership_break(host, CONTAINER_OF(node, struct tenant, by_code));
}

void lease_renewed(struct host *host, const struct store_reply *reply)
{
    int64_t sent_ms = reply->ticket.sent_us / 1000;
    if (reply->result == STORE_FAILED) {
        if (!host->leased && !host->ever_broken)
            log_event(LOG_ERROR, "lease_refused", "why", reply->why);
        lease_lose(host, reply->why);
        host->ever_broken = true;
        return;
    }
    if (reply->result == STORE_MISSING && host->leased) {
        host->generation++;
        lease_lose(host, "the lease was deleted");
    }
    if (host->resigning || host_now_ms(host) >= sent_ms + host->config.lease_ms)
        return;

    host->renewed_ms = sent_ms;
    if (!host->leased) {
        log_event(LOG_INFO, "lease_held");
        host->leased = true;
        host->quiet_until_ms = host->sweep_ms = host_now_ms(host) + host->config.lease_ms;
    }
    ownership_allow_restores(host);
}
