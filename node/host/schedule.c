/*
 * A deadline is a decision against a player, so it is not taken on silence alone. When one comes,
 * the node pings the gateways of that room's players, and fires it only when each has answered: a
 * move that reached a gateway in time is then ahead of the pong. If a gateway never answers, its
 * link is dropped, and the clock is set back to its last answer.
 */
#include "node/host/state.h"

static int compare_wakes(const struct tenant *a, const struct tenant *b)
{
    if (a->wake_ms != b->wake_ms)
        return a->wake_ms < b->wake_ms ? -1 : 1;
    return a->by_code.key < b->by_code.key ? -1 : a->by_code.key > b->by_code.key;
}

RB_GENERATE_INTERNAL(wake_tree, tenant, by_wake, compare_wakes,
                     __attribute__((unused)) static) // NOLINT

static bool waits_for_nobody(const struct tenant *tenant)
{
    return !tenant->status.game || tenant->status.game->persistent;
}

/* The time on the host's clock up to which all of the room's players could have been heard. */
static int64_t heard_until_ms(const struct host *host, const struct tenant *tenant)
{
    return min_of(lease_clock_ms(host->lease),
                  waits_for_nobody(tenant) ? NEVER : audience_heard_ms(tenant->audience));
}

static int64_t not_before_stored(const struct tenant *tenant, int64_t room_ms)
{
    return room_ms > tenant->status.stored_ms ? room_ms : tenant->status.stored_ms;
}

int64_t schedule_room_time_ms(const struct host *host, const struct tenant *tenant)
{
    if (tenant->stopped)
        return tenant->stopped_ms;
    /* A time that is stored can never be given back, so it must not run far ahead of a quiet link.
     */
    int64_t limit_ms =
        heard_until_ms(host, tenant) + 3 * host->config.lease_ms / LINK_BEATS_PER_LEASE;
    return not_before_stored(tenant,
                             min_of(lease_clock_ms(host->lease), limit_ms) - tenant->offset_ms);
}

void schedule_set_back(struct host *host, struct tenant *tenant, int64_t clock_ms)
{
    if (!tenant->stopped && !waits_for_nobody(tenant))
        tenant->offset_ms =
            lease_clock_ms(host->lease) - not_before_stored(tenant, clock_ms - tenant->offset_ms);
}

/* On the host's clock. */
static int64_t deadline_ms(const struct tenant *tenant)
{
    bool comes = !tenant->stopped && tenant->status.deadline_ms != NEVER;
    return comes ? tenant->status.deadline_ms + tenant->offset_ms : NEVER;
}

static void set_wake(struct host *host, struct tenant *tenant, int64_t wake_ms)
{
    if (wake_ms == tenant->wake_ms)
        return;
    if (tenant->wake_ms != NEVER)
        RB_REMOVE(wake_tree, &host->wakes, tenant);
    tenant->wake_ms = wake_ms;
    if (wake_ms != NEVER)
        RB_INSERT(wake_tree, &host->wakes, tenant);
}

static void set_gated(struct host *host, struct tenant *tenant, bool gated)
{
    if (tenant->gated)
        LIST_REMOVE(tenant, of_gated);
    if (gated)
        LIST_INSERT_HEAD(&host->gated, tenant, of_gated);
    tenant->gated = gated;
}

static int64_t next_wake_ms(const struct host *host, const struct tenant *tenant)
{
    const struct room_status *status = &tenant->status;
    if (tenant->state != TENANT_LIVE || status->closed)
        return NEVER;
    if (!status->game || status->asleep)
        return lease_clock_ms(host->lease);
    int64_t chores_ms = min_of(tenant->touch_ms, min_of(tenant->give_up_ms, tenant->offer_ms));
    return tenant->gated ? chores_ms : min_of(chores_ms, deadline_ms(tenant));
}

void schedule_update(struct host *host, struct tenant *tenant)
{
    bool stop = tenant->state != TENANT_LIVE || tenant->status.held;
    if (stop && !tenant->stopped)
        tenant->stopped_ms = not_before_stored(
            tenant, min_of(schedule_room_time_ms(host, tenant), tenant->status.deadline_ms));
    else if (!stop && tenant->stopped)
        tenant->offset_ms = lease_clock_ms(host->lease) - tenant->stopped_ms;
    tenant->stopped = stop;
    set_gated(host, tenant, false);
    set_wake(host, tenant, next_wake_ms(host, tenant));
}

void schedule_open_gates(struct host *host)
{
    while (!LIST_EMPTY(&host->gated))
        schedule_update(host, LIST_FIRST(&host->gated));
}

static void wait_at_gate(struct host *host, struct tenant *tenant)
{
    audience_ping(tenant->audience, deadline_ms(tenant));
    set_gated(host, tenant, true);
    set_wake(host, tenant, next_wake_ms(host, tenant));
}

/* Does one thing that is due. */
static void wake(struct host *host, struct tenant *tenant)
{
    if (!tenant->status.game || tenant->status.asleep) {
        ownership_release(host, tenant);
    } else if (lease_clock_ms(host->lease) >= tenant->touch_ms) {
        tenant_touch(host, tenant);
        schedule_update(host, tenant);
    } else if (lease_clock_ms(host->lease) >= tenant->offer_ms) {
        tenant_offer(host, tenant);
        schedule_update(host, tenant);
    } else if (lease_clock_ms(host->lease) >= tenant->give_up_ms) {
        tenant_step(host, tenant, (struct input){.kind = INPUT_GIVE_UP});
    } else if (heard_until_ms(host, tenant) >= deadline_ms(tenant)) {
        tenant_step(host, tenant, (struct input){.kind = INPUT_TIME});
    } else {
        wait_at_gate(host, tenant);
    }
}

int64_t schedule_run(struct host *host)
{
    struct tenant *first;
    while ((first = RB_MIN(wake_tree, &host->wakes)) &&
           first->wake_ms <= lease_clock_ms(host->lease))
        wake(host, first);
    return first ? first->wake_ms : NEVER;
}
