/* Hands each event to the claim or runner of the room that it concerns, and paces work on many. */
#include "node/host/host.h"

#include "common/field.h"
#include "common/io/log.h"
#include "common/mem.h"
#include "common/minmax.h"
#include "node/host/handover.h"
#include "node/host/room_table.h"

#include <stdlib.h>

enum {
    /* Adopting costs more than releasing. At full speed a drain would only queue rooms at their
     * adopters, standing still, when they could be playing on here. */
    HANDOVERS_MAX = 16,
    HANDOVER_PERIOD_MS = 10,
    KEY_CHECKS_MAX = 25, /* rooms in each period */
    KEY_CHECK_PERIOD_MS = 100,
    SHARES_PER_TICK = 2, /* then the loop reads what has arrived, before rooms have any more */
    COVERS_PER_LEASE = 10,
    LEAVE_PATIENCE_MS = 2000,
    RESTORE_BYTES_MAX = 1 << 20, /* in flight, so that renewals never queue behind many rooms */
};

struct host {
    struct host_config config;
    const struct rules *rules;
    struct host_io io;
    struct host_stats stats;
    struct node_load load;
    struct output output;

    struct lease *lease;
    struct dispatcher *dispatcher;
    struct gateways *gateways;
    struct clients *clients;
    struct feed *feed;
    struct room_table *rooms;
    struct claim_setup claim_setup;
    struct runner_setup runner_setup;

    int64_t beat_ms, sweep_ms, release_ms, check_ms; /* when each is next due, in real time */
    int64_t cover_ms; /* when to look for rooms that have moved beyond the leases; or NEVER */
    int64_t drain_began_ms;
    struct handover handover;
    int check_rounds;   /* of the rooms' keys, that are still to end */
    int64_t give_up_ms; /* on Redis, when leaving; NEVER until then */
};

static int64_t now_ms(const struct host *host)
{
    return lease_now_us(host->lease) / 1000;
}

/* Whatever is done to a slot's claim or runner stands between these two. */

static struct slot *begin_work(struct host *host, struct slot *slot)
{
    struct code code = slot_code(slot);
    host->io.attend(host->io.context, &code);
    return slot;
}

/* This may free the slot. */
static void end_work(struct host *host, struct slot *slot)
{
    room_table_settle(host->rooms, slot);
    host->io.attend(host->io.context, NULL);
}

/* Frames from gateways. */

/* A message for no room here has a `bye` or a bounce on its way to the gateway already. */
static void receive_from_client(struct host *host, struct return_address from,
                                const struct link_frame *frame)
{
    struct code code;
    if (!clients_find_room(host->clients, from, &code))
        return;
    struct slot *slot = room_table_find(host->rooms, code);
    runner_receive(slot_runner(begin_work(host, slot)), from, frame);
    end_work(host, slot);
}

/* `from` and `frame` are NULL for a room that nobody has asked for. */
static void start_claim(struct host *host, struct code code, const struct return_address *from,
                        const struct link_frame *frame)
{
    struct claim *claim = claim_new(&host->claim_setup, code);
    struct slot *slot = begin_work(host, room_table_add(host->rooms, code, claim));
    if (frame)
        claim_add(claim, *from, frame);
    claim_start(claim);
    end_work(host, slot);
}

/* Sees that the room has an owner, which may be this node. */
static void look_after(struct host *host, struct code code)
{
    if (lease_covers(host->lease, code) && !host->load.draining &&
        !room_table_find(host->rooms, code))
        start_claim(host, code, NULL, NULL);
}

static void inherit(struct host *host, const struct link_frame *frame)
{
    char *text = xmemdup(frame->text, frame->length);
    struct code code;
    if (code_parse(text, &code))
        look_after(host, code);
    free(text);
}

static void receive_for_room(struct host *host, struct return_address from,
                             const struct link_frame *frame)
{
    struct slot *slot = room_table_find(host->rooms, frame->code);
    if (slot) {
        if (slot_runner(begin_work(host, slot)))
            runner_receive(slot_runner(slot), from, frame);
        else
            claim_add(slot_claim(slot), from, frame);
        end_work(host, slot);
    } else if (lease_covers(host->lease, frame->code)) {
        start_claim(host, frame->code, &from, frame);
    } else if (frame->flags & LINK_FRESH && lease_state(host->lease) == LEASE_VALID) {
        gateways_bounce(host->gateways, from, BOUNCE_PAIRED, NULL); /* another shard will do */
    } else {
        gateways_bounce(host->gateways, from, BOUNCE_LATER, NULL);
    }
}

static void review_waiting_rooms(struct host *host)
{
    for (int64_t count = room_table_totals(host->rooms).awaiting_pong; count--;) {
        struct slot *slot = room_table_awaiting_pong(host->rooms);
        runner_review(slot_runner(begin_work(host, slot)));
        end_work(host, slot);
    }
}

void host_keep_results(struct host *host, int64_t keep_ms)
{
    enum { LEAST_LEASES = 5 }; /* for which a wish outlasts its gateway */
    if (keep_ms > 0 && keep_ms < FIELD_INT_MAX)
        feed_want(host->feed, keep_ms, LEAST_LEASES * host->config.lease_ms);
}

void host_link_receive(struct host *host, uint64_t link_id, const struct link_frame *frame)
{
    struct return_address from = {link_id, frame->client_id, frame->attempt};
    lease_read_time(host->lease);
    if (frame->type == LINK_MESSAGE || frame->type == LINK_STRAND) {
        receive_from_client(host, from, frame);
    } else if (link_names_room(frame->type)) {
        receive_for_room(host, from, frame);
    } else if (frame->type == LINK_PONG) {
        host_keep_results(host, (int64_t)frame->client_id);
        gateways_take_pong(host->gateways, link_id, frame);
        review_waiting_rooms(host);
    } else if (frame->type == LINK_SHED) {
        handover_take_advice(&host->handover, link_id, frame, host->load.rooms, now_ms(host));
    } else if (frame->type == LINK_INHERIT) {
        inherit(host, frame);
    } else if (frame->type == LINK_DRAIN) {
        host_drain(host);
        gateways_conclude(host->gateways, from, "{\"t\":\"done\"}\n");
    }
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

static void on_link_ending(void *context, uint64_t link_id, int64_t heard_ms)
{
    struct host *host = context;
    for (struct attachment client; clients_find_on_link(host->clients, link_id, &client);) {
        struct slot *slot = room_table_find(host->rooms, client.room);
        runner_lose_client(slot_runner(begin_work(host, slot)), &client, heard_ms);
        end_work(host, slot);
    }
    review_waiting_rooms(host);
}

/* Replies from Redis, and jobs from workers. */

static void reply_to_room(struct host *host, const struct store_reply *reply)
{
    struct slot *slot = room_table_find(host->rooms, reply->code);
    if (!slot)
        return;
    if (slot_runner(begin_work(host, slot)))
        runner_replied(slot_runner(slot), reply);
    else
        claim_replied(slot_claim(slot), reply);
    end_work(host, slot);
}

static void reply_to_lease(struct host *host, const struct store_reply *reply)
{
    int shard = reply->ticket.shard;
    bool in_doubt = !lease_is_valid_on(host->lease, shard) || reply->result == STORE_MISSING;
    if (reply->result == STORE_MISSING)
        feed_doubt(host->feed);
    if (!lease_replied(host->lease, reply))
        return;
    room_table_allow_restores(host->rooms, shard);
    feed_tend(host->feed);
    for (struct slot *slot = NULL; in_doubt && (slot = room_table_next(host->rooms, slot));) {
        if (slot_runner(slot)) {
            runner_relist(slot_runner(begin_work(host, slot)));
            end_work(host, slot);
        }
    }
}

void host_store_replied(struct host *host, const struct store_reply *reply)
{
    lease_read_time(host->lease);
    if (reply->result == STORE_FENCED) {
        host->stats.fenced_writes++;
        log_event(LOG_WARN, "write_fenced", "room", reply->code.text);
    }
    if (reply->ticket.serial) {
        reply_to_room(host, reply);
    } else if (reply->op == STORE_RENEW || reply->op == STORE_RESIGN) {
        reply_to_lease(host, reply);
    } else if (reply->op == STORE_PUBLISH) {
        feed_replied(host->feed, reply);
    } else if (reply->op == STORE_SWEEP && reply->result == STORE_OK) {
        for (size_t i = 0; i < reply->swept.count; i++)
            look_after(host, reply->swept.codes[i]);
    }
}

void host_store_up(struct host *host, int shard, bool new_server)
{
    lease_read_time(host->lease);
    lease_store_up(host->lease, shard, new_server);
    if (new_server)
        feed_doubt(host->feed);
}

void host_store_down(struct host *host, int shard)
{
    lease_read_time(host->lease);
    lease_store_down(host->lease, shard);
}

/* A shard that is new needs a moment to grant its lease, and its first rooms need not notice. */
void host_store_remapped(struct host *host)
{
    lease_read_time(host->lease);
    lease_hurry(host->lease);
    host->cover_ms =
        min_of(host->cover_ms, now_ms(host) + host->config.lease_ms / COVERS_PER_LEASE);
}

/* A room that the present round has passed may yet be evicted, so a whole one must follow it. */
void host_store_may_evict(struct host *host, bool may_evict)
{
    if (may_evict && host->load.rooms)
        host->check_rounds = 2;
}

/* A room that has moved to a shard without a lease is stopped with those of any that is lost. */
static void stop_uncovered_rooms(struct host *host)
{
    for (struct slot *slot = room_table_next(host->rooms, NULL), *next; slot; slot = next) {
        next = room_table_next(host->rooms, slot);
        if (lease_covers(host->lease, slot_code(slot)))
            continue;
        if (slot_runner(begin_work(host, slot)))
            runner_break(slot_runner(slot));
        else
            claim_abandon(slot_claim(slot));
        end_work(host, slot);
    }
    host->cover_ms = NEVER;
}

static void on_lease_lost(void *context)
{
    struct host *host = context;
    host->stats.breaks++;
    stop_uncovered_rooms(host);
}

void host_job_done(struct host *host, struct job *job, struct ticket ticket)
{
    lease_read_time(host->lease);
    struct slot *slot = room_table_find(host->rooms, ticket.code);
    if (!slot) {
        job->destroy(job);
        return;
    }
    if (slot_runner(begin_work(host, slot)))
        runner_job_done(slot_runner(slot), job, ticket);
    else
        claim_job_done(slot_claim(slot), job, ticket);
    end_work(host, slot);
}

void host_apply_bans(struct host *host)
{
    lease_read_time(host->lease);
    for (struct slot *slot = room_table_next(host->rooms, NULL), *next; slot; slot = next) {
        next = room_table_next(host->rooms, slot);
        if (slot_runner(slot) && runner_may_have_banned(slot_runner(slot))) {
            runner_apply_bans(slot_runner(begin_work(host, slot)));
            end_work(host, slot);
        }
    }
}

/* Time. */

static void restore_some(struct host *host)
{
    struct slot *slot;
    while (room_table_totals(host->rooms).restoring_bytes < RESTORE_BYTES_MAX &&
           (slot = room_table_restorable(host->rooms))) {
        runner_restore(slot_runner(begin_work(host, slot)));
        end_work(host, slot);
    }
}

/* Each room waits for one renewal, which would reveal a switch to a server that lacks writes. */
static void release_some(struct host *host)
{
    struct slot *slot = NULL;
    while (room_table_totals(host->rooms).leaving < HANDOVERS_MAX &&
           (slot = room_table_next(host->rooms, slot))) {
        struct runner *runner = slot_runner(slot);
        if (runner && runner_status(runner).may_release &&
            lease_renewed_ms(host->lease, slot_code(slot)) >= host->drain_began_ms) {
            runner_release(slot_runner(begin_work(host, slot)));
            end_work(host, slot);
        }
    }
}

static void shed_one(struct host *host)
{
    struct handover *handover = &host->handover;
    if (room_table_totals(host->rooms).leaving >= HANDOVERS_MAX)
        return;
    struct slot *slot = room_table_next_in_round(host->rooms);
    bool can_move = slot && slot_runner(slot) && runner_moves_quickly(slot_runner(slot));
    const char *heir = handover_next(handover, can_move, now_ms(host) + host->config.lease_ms / 2);
    if (heir) {
        runner_hand_over(slot_runner(begin_work(host, slot)), heir, handover->link_id);
        end_work(host, slot);
    }
}

/* A room in which nobody moves would not otherwise notice that its keys have been evicted. */
static void check_some_keys(struct host *host)
{
    for (int i = 0; i < KEY_CHECKS_MAX; i++) {
        struct slot *slot = room_table_next_in_round(host->rooms);
        if (!slot) {
            host->check_rounds--;
            host->check_ms += host->config.lease_ms / 2;
            return;
        }
        if (slot_runner(begin_work(host, slot)))
            runner_check_keys(slot_runner(slot));
        end_work(host, slot);
    }
}

static bool covers_any_room(const struct host *host)
{
    for (const struct slot *slot = NULL; (slot = room_table_next(host->rooms, slot));)
        if (lease_covers(host->lease, slot_code(slot)))
            return true;
    return false;
}

/* Rooms that cannot be handed over go on from their logs, as after a crash. */
static void resign_when_done(struct host *host)
{
    bool hopeless = now_ms(host) >= host->give_up_ms && !covers_any_room(host);
    if (host->load.rooms && hopeless && lease_state(host->lease) < LEASE_RESIGNING)
        log_event(LOG_WARN, "rooms_not_released", "why", "Redis is away or refuses writes");
    if (!host->load.rooms || hopeless)
        lease_resign(host->lease);
}

static bool has_time(struct host *host, int64_t since_us)
{
    return dispatcher_now_us(host->dispatcher) - since_us <=
           SHARES_PER_TICK * host->config.share_us;
}

/* Each room that wants a share gets one at most, in turn. */
static void run_rooms(struct host *host)
{
    int64_t count = room_table_totals(host->rooms).wanting_share;
    for (int64_t began_us = count ? dispatcher_now_us(host->dispatcher) : 0; count--;) {
        struct slot *slot = room_table_wanting_share(host->rooms);
        room_table_note_share(host->rooms, slot);
        runner_run(slot_runner(begin_work(host, slot)));
        end_work(host, slot);
        if (!has_time(host, began_us))
            break;
    }
}

/* Returns the next wake, on the node's clock. */
static int64_t wake_rooms(struct host *host)
{
    for (int64_t wake_ms, began_us = 0;;) {
        struct slot *slot = room_table_first_to_wake(host->rooms, &wake_ms);
        if (wake_ms > lease_clock_ms(host->lease) || (began_us && !has_time(host, began_us)))
            return wake_ms;
        began_us = began_us ? began_us : dispatcher_now_us(host->dispatcher);
        runner_wake(slot_runner(begin_work(host, slot)));
        end_work(host, slot);
    }
}

/* If `*due_ms` has come, sets it a period on. */
static bool is_due(const struct host *host, int64_t *due_ms, int64_t period_ms)
{
    if (now_ms(host) < *due_ms)
        return false;
    *due_ms = now_ms(host) + period_ms;
    return true;
}

int64_t host_tick_us(struct host *host)
{
    int64_t lease_ms = host->config.lease_ms;
    bool draining = host->load.draining;
    lease_read_time(host->lease);
    int64_t next_ms = lease_renew_ms(host->lease, host->load.rooms, draining);
    if (now_ms(host) >= host->beat_ms) { /* on a round time, to share a wake with other chores */
        host->beat_ms = next_multiple(now_ms(host), lease_ms / LINK_BEATS_PER_LEASE);
        gateways_beat(host->gateways, lease_ms);
    }
    if (lease_has_aged(host->lease) && !draining && is_due(host, &host->sweep_ms, lease_ms))
        dispatcher_ask(host->dispatcher, (struct ticket){0},
                       (struct store_request){.op = STORE_SWEEP});
    if (now_ms(host) >= host->cover_ms)
        stop_uncovered_rooms(host);
    restore_some(host);
    if (host->check_rounds && is_due(host, &host->check_ms, KEY_CHECK_PERIOD_MS))
        check_some_keys(host);
    if (draining && is_due(host, &host->release_ms, HANDOVER_PERIOD_MS))
        release_some(host);
    bool sheds = !draining && handover_is_under_way(&host->handover);
    if (sheds && is_due(host, &host->release_ms, host->handover.period_ms))
        shed_one(host);
    if (host->give_up_ms != NEVER)
        resign_when_done(host);

    run_rooms(host);
    next_ms = min_of(next_ms, lease_real_time_ms(host->lease, wake_rooms(host)));
    if (room_table_wanting_share(host->rooms))
        return lease_now_us(host->lease);
    if (host->check_rounds)
        next_ms = min_of(next_ms, host->check_ms);
    if (sheds || (draining && host->load.rooms))
        next_ms = min_of(next_ms, host->release_ms);
    return 1000 * min_of(next_ms, host->beat_ms);
}

/* The host's own life. */

struct host *host_new(const struct host_config *config, const struct rules *rules,
                      const struct host_io *io)
{
    struct host *host = xcalloc(1, sizeof *host);
    host->config = *config;
    host->rules = rules;
    host->io = *io;
    host->give_up_ms = host->cover_ms = NEVER;
    host->lease = lease_new(config->lease_ms, max_of(config->room_ttl_ms, config->lease_ms),
                            &host->io, on_lease_lost, host);
    host->dispatcher = dispatcher_new(&host->io, host->lease);
    host->gateways = gateways_new(config->key, host->lease, &host->io, on_link_ending, host);
    host->clients = clients_new(host->gateways);
    host->feed = feed_new(host->dispatcher, host->lease);
    host->claim_setup =
        (struct claim_setup){&host->config,    rules,          host->lease, &host->load,
                             host->dispatcher, host->gateways, &host->stats};
    host->runner_setup = (struct runner_setup){&host->config,    rules,          host->lease,
                                               host->dispatcher, host->gateways, host->clients,
                                               &host->stats,     &host->output,  host->feed};
    host->rooms = room_table_new(&host->runner_setup, &host->load);
    return host;
}

void host_free(struct host *host)
{
    room_table_free(host->rooms);
    feed_free(host->feed);
    free(host->clients);
    gateways_free(host->gateways);
    free(host->dispatcher);
    free(host->lease);
    output_free(&host->output);
    free(host);
}

void host_drain(struct host *host)
{
    if (host->load.draining)
        return;
    log_event(LOG_INFO, "draining");
    host->load.draining = true;
    host->drain_began_ms = host->io.now_us(host->io.context) / 1000;
    /* Redis and the gateways hear of it before any room moves. */
    gateways_announce_drain(host->gateways);
    lease_hurry(host->lease);
    host->beat_ms = 0;
}

void host_leave(struct host *host)
{
    host_drain(host);
    host->give_up_ms =
        host->io.now_us(host->io.context) / 1000 + min_of(host->config.lease_ms, LEAVE_PATIENCE_MS);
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
    return (struct host_census){room_table_census(host->rooms),
                                (int64_t)clients_count(host->clients),
                                (int64_t)clients_count_players(host->clients)};
}
