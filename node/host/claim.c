/*
 * A frame names a room that is not here. While the frame waits, the node:
 *
 *   1. claims the room as if it had no lease, which makes a new room or else reads the lease;
 *   2. if that names a node, looks for that node's lease, and sends the frame there if it holds;
 *   3. claims the room again, provided that its lease is still the one that was read.
 *
 * Step 1 makes a room at once only for a code that was just drawn. For any other, the node first
 * sees that Redis has not just lost the room.
 */
#include "common/field.h"
#include "common/mem.h"
#include "node/host/state.h"

#include <stdlib.h>

enum { SUSPECT_TRIAL_MS = 100 };

struct claim {
    struct waiter {
        struct return_address from;
        struct link_frame frame;   /* owns its text */
        const struct game *founds; /* if the room turns out not to exist */
    } * waiters;
    size_t count;
    char *lease_text; /* as last read */
    struct room_lease lease;
    bool missing; /* Redis has no such room; it is being asked whether it has lost everything */
    bool vacant;  /* ...and it has not, so no other node can be about to restore this room */
};

void claim_free(struct claim *claim)
{
    if (!claim)
        return;
    for (size_t i = 0; i < claim->count; i++)
        free((char *)claim->waiters[i].frame.text);
    free(claim->waiters);
    free(claim->lease_text);
    free(claim);
}

void claim_abandon(struct host *host, struct tenant *tenant, enum link_bounce why, const char *text)
{
    for (size_t i = 0; i < tenant->claim->count; i++) {
        const struct waiter *waiter = &tenant->claim->waiters[i];
        gateways_bounce(host->gateways, waiter->from,
                        why == BOUNCE_PAIRED && i ? BOUNCE_LATER : why, text);
    }
    tenant_free(host, tenant);
}

static void answer_from(struct host *host, struct room *stand_in, const struct waiter *waiter)
{
    json_t *message = frame_message(&waiter->frame);
    struct input input = frame_input(&waiter->frame, message);
    room_step(stand_in, &input, &host->output);
    json_decref(message);
    if (host->output.refusal)
        tally_add(&host->stats.refusals, host->output.refusal);
    gateways_send(host->gateways, waiter->from,
                  frame_of_delivery(&host->output, host->output.deliveries, 0));
}

/* The room is not to be had, and `stand_in` (which this frees) tells each waiter so. */
static void turn_away(struct host *host, struct tenant *tenant, struct room *stand_in)
{
    bool code_is_free = !room_status(stand_in).closed;
    bool full = (int64_t)map_count(&host->tenants) > host->config.rooms_max && !host->draining;
    for (size_t i = 0; i < tenant->claim->count; i++) {
        const struct waiter *waiter = &tenant->claim->waiters[i];
        if (code_is_free && waiter->founds)
            gateways_bounce(host->gateways, waiter->from, full ? BOUNCE_FULL : BOUNCE_LATER, NULL);
        else if (gateways_has_link(host->gateways, waiter->from.link_id))
            answer_from(host, stand_in, waiter);
    }
    if (!tenant->claim->count) /* a sweep found it */
        host_ask(host, NULL, (struct store_request){STORE_REMOVE_UNATTENDED, .code = tenant->code});
    room_free(stand_in);
    tenant_free(host, tenant);
}

static struct room *empty_room(struct host *host, struct code code)
{
    uint64_t seed[] = {host->io.random(host->io.context), host->io.random(host->io.context)};
    return room_new(host->rules, code, (const uint8_t *)seed);
}

static bool is_quiet(const struct host *host)
{
    return lease_is_young(host->lease);
}

static bool has_space(const struct host *host, int64_t limit)
{
    return !host->draining && (int64_t)map_count(&host->tenants) <= limit;
}

/* The game of the room that a waiter would make, if this node may make it now. */
static const struct game *founder(const struct host *host, const struct claim *claim)
{
    for (size_t i = 0; i < claim->count && has_space(host, host->config.rooms_max); i++) {
        const struct waiter *waiter = &claim->waiters[i];
        if (waiter->founds && gateways_has_link(host->gateways, waiter->from.link_id) &&
            (waiter->frame.flags & LINK_FRESH || !is_quiet(host)))
            return waiter->founds;
    }
    return NULL;
}

/* The room was never read, so its expiry is left as it is. */
static void give_up(struct host *host, struct tenant *tenant, enum store_op op, int64_t epoch,
                    struct lease_terms terms)
{
    host_ask(host, NULL,
             (struct store_request){op, tenant->code, .lease = {epoch, terms, TTL_UNCHANGED}});
}

static bool is_fresh(const struct claim *claim)
{
    return claim->count && claim->waiters->frame.flags & LINK_FRESH;
}

static void ask_claim(struct host *host, struct tenant *tenant)
{
    struct claim *claim = tenant->claim;
    const struct game *founds = founder(host, claim);
    const struct playable *stored = rules_find(host->rules, claim->lease.terms.game);
    const char *expected = claim->lease_text ? claim->lease_text : "";
    struct lease_terms terms =
        lease_terms_of(stored ? stored->game : founds, claim->lease.terms.attempts);
    host_ask(host, tenant,
             (struct store_request){STORE_CLAIM,
                                    .claim = {expected, terms, host->config.room_ttl_ms,
                                              founds && (is_fresh(claim) || claim->vacant)}});
}

static void set_aside(struct host *host, struct tenant *tenant, int64_t epoch, const char *why)
{
    log_event(LOG_ERROR, "room_set_aside", "room", tenant->code.text, "why", why);
    host->stats.set_aside++;
    if (epoch)
        give_up(host, tenant, STORE_SET_ASIDE, epoch, tenant->claim->lease.terms);
    turn_away(host, tenant, room_new_barred(host->rules, tenant->code));
}

/* Gives up a claim on a room that this node will not run, so that another may. */
static void pass_on(struct host *host, struct tenant *tenant, int64_t epoch,
                    struct lease_terms terms, enum link_bounce why)
{
    give_up(host, tenant, STORE_RELEASE, epoch, terms);
    claim_abandon(host, tenant, why, NULL);
}

/* The lease that was read names no node that holds the room. */
static void adopt(struct host *host, struct tenant *tenant)
{
    struct room_lease *lease = &tenant->claim->lease;
    bool mine = lease->kind == ROOM_LEASE_OWNED && strcmp(lease->node, host->config.id) == 0;
    bool suspect = !mine && lease->terms.attempts + 1 == ATTEMPTS_MAX;
    /* A node that has only just started takes what is handed over, or a rolling restart would
     * stall. */
    bool too_soon =
        is_quiet(host) && (lease_was_ever_lost(host->lease) || lease->kind != ROOM_LEASE_RELEASED);

    if (!lease_terms_readable(&lease->terms, host->rules)) {
        claim_abandon(host, tenant, BOUNCE_UNREADABLE, NULL);
    } else if (mine && !has_space(host, 2 * host->config.rooms_max)) {
        pass_on(host, tenant, lease->epoch, lease->terms, BOUNCE_LATER);
    } else if (too_soon || !has_space(host, 2 * host->config.rooms_max) ||
               (suspect && host->suspects >= SUSPECTS_MAX)) {
        claim_abandon(host, tenant, BOUNCE_LATER, NULL);
    } else {
        host->suspects += suspect - tenant->suspect;
        tenant->suspect = suspect;
        lease->terms.attempts += !mine;
        ask_claim(host, tenant);
    }
}

static void on_lease(struct host *host, struct tenant *tenant, const struct store_reply *reply)
{
    struct claim *claim = tenant->claim;
    free(claim->lease_text);
    claim->lease_text = xstrdup(reply->lease);
    claim->lease = room_lease_read(claim->lease_text);
    const struct room_lease *lease = &claim->lease;

    if (lease->kind == ROOM_LEASE_CLOSED || lease->kind == ROOM_LEASE_ASIDE) {
        struct room *room =
            room_load(host->rules, tenant->code, lease->snapshot, strlen(lease->snapshot));
        if (!room || !room_status(room).closed) {
            room_free(room);
            room = room_new_barred(host->rules, tenant->code);
        }
        turn_away(host, tenant, room);
    } else if (lease->kind == ROOM_LEASE_OWNED && strcmp(lease->node, host->config.id) != 0) {
        host_ask(host, tenant, (struct store_request){STORE_PROBE, .probe.node = lease->node});
    } else {
        adopt(host, tenant);
    }
}

static void go_live(struct host *host, struct tenant *tenant)
{
    struct claim *claim = tenant->claim;
    tenant->claim = NULL;
    tenant->status = room_status(tenant->room);
    tenant->stopped_ms = tenant->status.stored_ms;
    tenant->watched = tenant->status.unattended;
    tenant_resume(host, tenant);
    for (size_t i = 0; i < claim->count; i++) {
        if (gateways_has_link(host->gateways, claim->waiters[i].from.link_id))
            tenant_serve(host, tenant, claim->waiters[i].from, &claim->waiters[i].frame);
    }
    claim_free(claim);
}

static bool founds_counted_room(const struct tenant *tenant)
{
    for (size_t i = 0; i < tenant->claim->count; i++) {
        const struct game *game = tenant->claim->waiters[i].founds;
        if (game && game->persistent)
            return !game->home_code || strcmp(game->home_code, tenant->code.text) != 0;
    }
    return false;
}

static void on_blank_log(struct host *host, struct tenant *tenant)
{
    tenant->room = empty_room(host, tenant->code);
    tenant_plan_touch(host, tenant, tenant->claim->lease.terms.attempts ? 0 : NEVER);
    if (founds_counted_room(tenant))
        host_ask(host, tenant,
                 (struct store_request){STORE_ADD_PERSISTENT,
                                        .persistent.limit = host->config.persistent_max});
    else
        go_live(host, tenant);
}

static void on_too_many_persistent(struct host *host, struct tenant *tenant)
{
    for (size_t i = 0; i < tenant->claim->count; i++) {
        struct waiter *waiter = &tenant->claim->waiters[i];
        if (waiter->founds && gateways_has_link(host->gateways, waiter->from.link_id)) {
            tally_add(&host->stats.refusals, "server_full");
            gateways_conclude(host->gateways, waiter->from,
                              "{\"t\":\"error\",\"code\":\"server_full\"}\n");
            waiter->from.link_id = 0;
        }
    }
    go_live(host, tenant);
}

static void on_won(struct host *host, struct tenant *tenant, const struct store_reply *reply)
{
    const struct room_lease *lease = &tenant->claim->lease;
    tenant->epoch = reply->log.epoch;
    if (room_log_is_blank(reply->log.entries, reply->log.count)) {
        on_blank_log(host, tenant);
        return;
    }
    if (lease->terms.attempts > ATTEMPTS_MAX) {
        set_aside(host, tenant, reply->log.epoch, "three nodes in a row died on adopting it");
        return;
    }

    struct buf transcript = {0};
    room_log_transcribe(reply->log.entries, reply->log.count, &transcript);
    tenant->room = room_of_transcript(host->rules, tenant->code, &transcript);
    if (tenant->room && !room_status(tenant->room).closed) {
        log_event(LOG_INFO, "room_adopted", "room", tenant->code.text, "from", lease->node);
        host->stats.adoptions++;
        keeper_begin(host, tenant, &transcript);
        tenant_plan_touch(host, tenant, tenant->suspect ? SUSPECT_TRIAL_MS : host->config.lease_ms);
        go_live(host, tenant);
        return;
    }

    struct lease_terms terms =
        transcript.length ? lease_terms_in(transcript.data, transcript.length) : lease->terms;
    buf_free(&transcript);
    if (lease_terms_readable(&terms, host->rules))
        set_aside(host, tenant, reply->log.epoch, "its log cannot be replayed");
    else
        pass_on(host, tenant, reply->log.epoch, terms, BOUNCE_UNREADABLE);
}

/* A Redis that was flushed keeps its connections. Only this node's lease being gone gives it away.
 */
static void on_missing(struct host *host, struct tenant *tenant)
{
    const char *id = host->config.id;
    tenant->claim->missing = true;
    host_ask(host, tenant, (struct store_request){STORE_PROBE, .probe.node = id});
}

static void on_vacant(struct host *host, struct tenant *tenant)
{
    struct claim *claim = tenant->claim;
    if (claim->vacant || !founder(host, claim)) {
        turn_away(host, tenant, empty_room(host, tenant->code));
        return;
    }
    claim->missing = false;
    claim->vacant = true;
    ask_claim(host, tenant);
}

static void on_claim_reply(struct host *host, struct tenant *tenant,
                           const struct store_reply *reply)
{
    if (reply->result == STORE_OK)
        on_won(host, tenant, reply);
    else if (reply->result == STORE_TAKEN)
        on_lease(host, tenant, reply);
    else if (reply->result == STORE_DAMAGED)
        set_aside(host, tenant, 0, "one of its keys is of the wrong type");
    else if (is_quiet(host) && !is_fresh(tenant->claim))
        claim_abandon(host, tenant, BOUNCE_LATER, NULL);
    else
        on_missing(host, tenant);
}

void claim_replied(struct host *host, struct tenant *tenant, enum store_op op,
                   const struct store_reply *reply)
{
    bool ok = reply->result == STORE_OK;
    if (reply->result == STORE_FAILED || (tenant->claim->missing && !ok))
        claim_abandon(host, tenant, BOUNCE_LATER, NULL);
    else if (tenant->claim->missing)
        on_vacant(host, tenant);
    else if (op == STORE_CLAIM)
        on_claim_reply(host, tenant, reply);
    else if (op == STORE_PROBE && ok)
        claim_abandon(host, tenant, BOUNCE_MOVED, tenant->claim->lease.node);
    else if (op == STORE_PROBE)
        adopt(host, tenant);
    else if (op == STORE_PAIR && ok)
        ask_claim(host, tenant);
    else if (op == STORE_PAIR)
        claim_abandon(host, tenant, BOUNCE_PAIRED, reply->partner.text);
    else if (ok)
        go_live(host, tenant);
    else
        on_too_many_persistent(host, tenant);
}

/* Returns whether the frame is a new request for a quick match, whose pool is then in `pool`. */
static bool add_waiter(struct host *host, struct tenant *tenant, const struct return_address *from,
                       const struct link_frame *frame, struct buf *pool)
{
    struct claim *claim = tenant->claim;
    json_t *message = frame_message(frame);
    claim->waiters = xrealloc(claim->waiters, claim->count + 1, sizeof *claim->waiters);
    struct waiter *waiter = &claim->waiters[claim->count++];
    *waiter = (struct waiter){*from, *frame,
                              message ? room_founded_by(host->rules, tenant->code, message) : NULL};
    waiter->frame.text = xmemdup(frame->text, frame->length);

    pool->length = 0;
    bool pairs = frame->flags & LINK_FRESH && field_is(message, "t", "quick") &&
                 !room_pool_for(host->rules, message, pool);
    json_decref(message);
    return pairs;
}

void claim_request(struct host *host, struct tenant *tenant, struct code code,
                   const struct return_address *from, const struct link_frame *frame)
{
    if (lease_state(host->lease) != LEASE_VALID ||
        (tenant && tenant->claim->count == WAITERS_MAX)) {
        if (from)
            gateways_bounce(host->gateways, *from, BOUNCE_LATER, NULL);
        return;
    }
    bool first = !tenant;
    if (first) {
        tenant = tenant_new(host, code);
        tenant->claim = xcalloc(1, sizeof *tenant->claim);
        tenant->claim->lease = room_lease_read("");
    }
    bool pairs = from && add_waiter(host, tenant, from, frame, &host->scratch);
    if (first && pairs && founder(host, tenant->claim))
        tenant_ask_pool(host, tenant, &host->scratch, true);
    else if (first)
        ask_claim(host, tenant);
}
