#include "node/host/runner.h"

#include "common/field.h"
#include "common/io/log.h"
#include "common/mem.h"
#include "common/minmax.h"
#include "common/transition.h"
#include "node/host/frames.h"
#include "node/host/log_writer.h"
#include "node/host/outbox.h"
#include "node/host/room_clock.h"
#include "node/host/upkeep.h"

#include <stdlib.h>

/* How long a room waits for players who were cut off. Their gateway sends them elsewhere after five
 * leases, and then they must connect again. */
enum { PATIENCE_LEASES = 5, PATIENCE_EXTRA_MS = 5000 };

struct runner {
    enum runner_state state;
    const struct runner_setup *setup;
    struct ticket ticket;
    struct room *room;
    struct room_status status; /* as of the last step */

    struct audience *audience;
    struct room_clock *clock;
    struct log_writer *log;
    struct outbox *outbox;
    struct upkeep *upkeep;

    struct lease_history stored_at; /* when Redis last held all of this room */
    int64_t give_up_ms;             /* on players who are cut off */
    bool awaits_pong;
};

void runner_review(struct runner *runner)
{
    room_clock_set_running(runner->clock, runner->state == RUNNER_LIVE && !runner->status.held);
    runner->awaits_pong = false;
}

static void set_state(struct runner *runner, enum runner_state state)
{
    static const unsigned allowed[] = {
        [RUNNER_LIVE] = TO(RUNNER_BROKEN) | TO(RUNNER_LEAVING) | TO(RUNNER_ENDED),
        [RUNNER_BROKEN] = TO(RUNNER_BROKEN) | TO(RUNNER_RESTORING),
        [RUNNER_RESTORING] = TO(RUNNER_LIVE) | TO(RUNNER_BROKEN) | TO(RUNNER_ENDED),
        [RUNNER_LEAVING] = TO(RUNNER_BROKEN) | TO(RUNNER_ENDED),
        [RUNNER_ENDED] = 0,
    };
    assert_transition(allowed, runner->state, state);
    runner->state = state;
    runner_review(runner);
}

static const char *code_of(const struct runner *runner)
{
    return runner->ticket.code.text;
}

/* A step, in the order of its parts: count, store, deliver, plan. */

static void count_step(struct runner *runner, const struct room_status *before)
{
    const struct room_status *status = &runner->status;
    struct host_stats *stats = runner->setup->stats;
    if (runner->setup->output->refusal)
        tally_add(&stats->refusals, runner->setup->output->refusal);
    if (status->game && !before->game) {
        stats->rooms_created++;
        log_event(LOG_INFO, "room_created", "room", code_of(runner), "game", status->game->name);
    }
    if (status->closed && !before->closed) {
        stats->rooms_closed++;
        log_event(LOG_INFO, "room_closed", "room", code_of(runner));
    }
}

static void overwrite_log(struct runner *runner, enum store_op op)
{
    bool may_create = lease_may_recreate(runner->setup->lease, runner->stored_at);
    log_writer_overwrite(runner->log, runner->room, op, upkeep_lease(runner->upkeep), may_create);
}

static void store_entry(struct runner *runner, const struct buf *entry)
{
    upkeep_follow(runner->upkeep, entry->length);
    if (entry->length && runner->status.closed)
        overwrite_log(runner, STORE_CLOSE);
    else if (entry->length)
        log_writer_append(runner->log, runner->room, entry);
}

static void deliver(struct runner *runner, const struct output *output)
{
    for (size_t i = 0; i < output->delivery_count; i++) {
        const struct delivery *delivery = &output->deliveries[i];
        const struct return_address *to = audience_find(runner->audience, delivery->client_id);
        if (!to)
            continue;
        struct link_frame frame = frame_of_delivery(output, delivery, runner->status.v);
        if (log_writer_is_settled(runner->log))
            gateways_send(runner->setup->gateways, *to, frame);
        else
            outbox_put(runner->outbox, log_writer_index(runner->log), *to, frame);
        if (delivery->flags & DELIVERY_OUT)
            audience_remove(runner->audience, delivery->client_id);
    }
}

static void plan_give_up(struct runner *runner, bool newly_stranded)
{
    const struct runner_setup *setup = runner->setup;
    if (!runner->status.stranded)
        runner->give_up_ms = NEVER;
    else if (newly_stranded || runner->give_up_ms == NEVER)
        runner->give_up_ms = lease_clock_ms(setup->lease) +
                             PATIENCE_LEASES * setup->config->lease_ms + PATIENCE_EXTRA_MS;
}

/* Fills in the input's time. */
static void step(struct runner *runner, struct input input)
{
    struct output *output = runner->setup->output;
    struct room_status before = runner->status;
    input.now_ms = room_clock_now_ms(runner->clock);
    if (input.kind != INPUT_TIME) /* whatever arrives before a deadline has fired is in time */
        input.now_ms = min_of(input.now_ms, before.deadline_ms);
    room_step(runner->room, &input, output);
    runner->status = room_status(runner->room);

    count_step(runner, &before);
    store_entry(runner, &output->entry);
    deliver(runner, output);
    plan_give_up(runner, input.kind == INPUT_RECOVER ||
                             (input.kind == INPUT_STRAND && output->entry.length));
    runner_review(runner);

    struct job *refused[COUNT_OF(output->jobs)];
    int refused_count = 0;
    for (int i = 0; i < output->job_count; i++)
        if (!dispatcher_submit(runner->setup->dispatcher, runner->ticket, output->jobs[i]))
            refused[refused_count++] = output->jobs[i];
    for (int i = 0; i < refused_count; i++)
        step(runner, (struct input){INPUT_JOB, .job = refused[i], .job_refused = true});
}

/* Redis holds all of the room, and nobody is attached to it. */
static void recover(struct runner *runner)
{
    runner->stored_at = lease_history(runner->setup->lease);
    runner_review(runner);
    step(runner, (struct input){.kind = INPUT_RECOVER});
}

struct runner *runner_new(const struct runner_setup *setup, struct won_room *won)
{
    struct runner *runner = xcalloc(1, sizeof *runner);
    *runner = (struct runner){
        .state = RUNNER_LIVE,
        .setup = setup,
        .ticket = dispatcher_issue(setup->dispatcher, won->code),
        .room = won->room,
        .status = room_status(won->room),
        .audience = audience_new(setup->clients, won->code),
        .outbox = outbox_new(setup->gateways),
        .give_up_ms = NEVER,
    };
    struct log_writer_setup log = {setup->dispatcher, &runner->ticket, setup->rules,
                                   setup->config->large_room_bytes, won->epoch};
    struct upkeep_setup upkeep = {setup->dispatcher, &runner->ticket, setup->lease,
                                  setup->config,     &runner->status, won->epoch};
    runner->log = log_writer_new(&log, &won->transcript);
    runner->upkeep = upkeep_new(&upkeep, won->touch_within_ms);
    runner->clock =
        room_clock_new(setup->lease, runner->audience, &runner->status, setup->config->lease_ms);
    recover(runner);
    return runner;
}

void runner_free(struct runner *runner)
{
    free(runner->clock);
    free(runner->upkeep);
    log_writer_free(runner->log);
    outbox_free(runner->outbox);
    audience_free(runner->audience);
    room_free(runner->room);
    free(runner);
}

/* Inputs. */

static void strand(struct runner *runner, uint64_t client_id)
{
    audience_remove(runner->audience, client_id);
    if (runner->state == RUNNER_LIVE)
        step(runner, (struct input){INPUT_STRAND, .client_id = client_id});
}

static void serve(struct runner *runner, struct return_address from, const struct link_frame *frame)
{
    json_t *message = frame_message(frame);
    if (frame->type == LINK_MESSAGE)
        runner->setup->stats->commands++;
    else
        audience_add(runner->audience, from, field_is(message, "t", "watch"));
    step(runner, frame_input(frame, message));
    json_decref(message);
}

/* An attached client's frame that is dropped here has a bounce coming to its gateway already. */
void runner_receive(struct runner *runner, struct return_address from,
                    const struct link_frame *frame)
{
    const struct runner_setup *setup = runner->setup;
    bool coming_back = runner->state != RUNNER_LEAVING && lease_state(setup->lease) == LEASE_VALID;
    if (runner->state == RUNNER_LIVE && frame->type == LINK_STRAND)
        strand(runner, from.client_id);
    else if (runner->state == RUNNER_LIVE)
        serve(runner, from, frame);
    else if (link_names_room(frame->type))
        gateways_bounce(setup->gateways, from, coming_back ? BOUNCE_RESTORING : BOUNCE_LATER, NULL);
}

void runner_lose_client(struct runner *runner, const struct attachment *client, int64_t heard_ms)
{
    if (!client->watching)
        room_clock_set_back(runner->clock, heard_ms);
    strand(runner, client->client_id);
}

void runner_job_done(struct runner *runner, struct job *job, struct ticket ticket)
{
    if (ticket.serial != runner->ticket.serial || runner->state != RUNNER_LIVE)
        job->destroy(job);
    else if (!log_writer_take_job(runner->log, runner->room, job))
        step(runner, (struct input){INPUT_JOB, .job = job});
}

/* Ownership: doubting the room, regaining it, and letting it go. */

static void bounce_everyone(struct runner *runner)
{
    outbox_bounce(runner->outbox);
    audience_bounce(runner->audience);
}

void runner_break(struct runner *runner)
{
    runner->ticket = dispatcher_issue(runner->setup->dispatcher, runner->ticket.code);
    set_state(runner, RUNNER_BROKEN);
    bounce_everyone(runner);
}

void runner_restore(struct runner *runner)
{
    set_state(runner, RUNNER_RESTORING);
    overwrite_log(runner,
                  runner->status.game && !runner->status.closed ? STORE_RESTORE : STORE_CLOSE);
}

static void release_once_stored(struct runner *runner)
{
    if (!log_writer_is_settled(runner->log))
        return;
    if (runner->status.game)
        dispatcher_ask(
            runner->setup->dispatcher, runner->ticket,
            (struct store_request){STORE_RELEASE, .lease = upkeep_lease(runner->upkeep)});
    else /* the request that was to make the room was refused */
        overwrite_log(runner, STORE_CLOSE);
}

void runner_release(struct runner *runner)
{
    set_state(runner, RUNNER_LEAVING);
    release_once_stored(runner);
}

static void end(struct runner *runner)
{
    set_state(runner, RUNNER_ENDED);
    bounce_everyone(runner);
}

/* Replies. */

static void on_appended(struct runner *runner, const struct store_ticket *ticket)
{
    const struct runner_setup *setup = runner->setup;
    histogram_add(&setup->stats->commits, lease_now_us(setup->lease) - ticket->sent_us);
    log_writer_confirm(runner->log, ticket->index);
    outbox_send(runner->outbox, ticket->index);
    if (runner->state == RUNNER_LIVE)
        log_writer_send_piece(runner->log);
    else
        release_once_stored(runner);
}

static void on_restored(struct runner *runner, int64_t index)
{
    log_event(LOG_DEBUG, "room_restored", "room", code_of(runner));
    log_writer_confirm(runner->log, index);
    upkeep_relist(runner->upkeep);
    set_state(runner, RUNNER_LIVE);
    recover(runner);
}

static void on_released(struct runner *runner)
{
    bool asleep = runner->status.asleep;
    log_event(LOG_INFO, asleep ? "room_asleep" : "room_released", "room", code_of(runner));
    runner->setup->stats->handovers += !asleep;
    end(runner);
}

static void on_closed(struct runner *runner)
{
    upkeep_unlist(runner->upkeep);
    outbox_send(runner->outbox, log_writer_index(runner->log));
    end(runner);
}

static void on_failure(struct runner *runner, const struct store_reply *reply)
{
    if (runner->state == RUNNER_RESTORING && reply->result == STORE_FENCED) {
        log_event(LOG_WARN, "room_lost", "room", code_of(runner));
        runner->setup->stats->rooms_lost++;
        end(runner);
        return;
    }
    if (runner->state != RUNNER_RESTORING && reply->result == STORE_FAILED)
        log_event(LOG_WARN, "write_failed", "room", code_of(runner), "why", reply->why);
    runner_break(runner);
}

void runner_replied(struct runner *runner, const struct store_reply *reply)
{
    if (reply->ticket.serial != runner->ticket.serial)
        return;
    if (reply->result == STORE_FENCED || reply->result == STORE_FAILED)
        on_failure(runner, reply);
    else if (reply->op == STORE_APPEND)
        on_appended(runner, &reply->ticket);
    else if (reply->op == STORE_RESTORE)
        on_restored(runner, reply->ticket.index);
    else if (reply->op == STORE_RELEASE)
        on_released(runner);
    else if (reply->op == STORE_CLOSE)
        on_closed(runner);
    else if (reply->op == STORE_PAIR && reply->result == STORE_TAKEN &&
             runner->state == RUNNER_LIVE)
        step(runner, (struct input){.kind = INPUT_WITHDRAW});
}

/* Time. */

static bool is_unwanted(const struct runner *runner)
{
    return !runner->status.game || runner->status.asleep;
}

static int64_t next_wake_ms(const struct runner *runner)
{
    if (runner->state != RUNNER_LIVE || runner->status.closed)
        return NEVER;
    if (is_unwanted(runner))
        return lease_clock_ms(runner->setup->lease);
    return min_of(min_of(upkeep_due_ms(runner->upkeep), runner->give_up_ms),
                  runner->awaits_pong ? NEVER : room_clock_deadline_ms(runner->clock));
}

void runner_check_keys(struct runner *runner)
{
    if (runner->state == RUNNER_LIVE && runner->status.game && !runner->status.closed)
        upkeep_touch(runner->upkeep);
}

void runner_wake(struct runner *runner)
{
    int64_t now_ms = lease_clock_ms(runner->setup->lease);
    if (is_unwanted(runner)) {
        runner_release(runner);
    } else if (now_ms >= upkeep_due_ms(runner->upkeep)) {
        upkeep_run(runner->upkeep, runner->room);
        runner_review(runner);
    } else if (now_ms >= runner->give_up_ms) {
        step(runner, (struct input){.kind = INPUT_GIVE_UP});
    } else if (room_clock_may_fire(runner->clock)) {
        step(runner, (struct input){.kind = INPUT_TIME});
    } else {
        audience_ping(runner->audience, room_clock_deadline_ms(runner->clock));
        runner->awaits_pong = true;
    }
}

struct runner_status runner_status(const struct runner *runner)
{
    return (struct runner_status){
        .state = runner->state,
        .serial = runner->ticket.serial,
        .wake_ms = next_wake_ms(runner),
        .awaits_pong = runner->awaits_pong,
        .restoring_bytes =
            runner->state == RUNNER_RESTORING ? log_writer_snapshot_size(runner->log) : 0,
    };
}

const struct room_status *runner_room_status(const struct runner *runner)
{
    return &runner->status;
}
