#include "node/room/steps.h"

#include "common/mem.h"

#include <assert.h>
#include <stdlib.h>

enum { RETRY_MS = 100 };

/* A game's job, with a loan of the edition that made it, since the job may outlast its room. */
struct edition_job {
    struct job job, *inner;
    const struct rules *rules;
    const struct playable *playable;
};

static void run_inner(struct job *job)
{
    struct job *inner = ((struct edition_job *)job)->inner;
    inner->run(inner);
    job->not_before_ms = inner->not_before_ms;
}

static const char *finish_inner(const void *state, struct table *table, struct job *job)
{
    const struct edition_job *outer = (struct edition_job *)job;
    if (strcmp(outer->playable->game->edition, table->room->game->edition) != 0)
        return "unavailable";
    return outer->inner->finish(state, table, outer->inner);
}

static void destroy_both(struct job *job)
{
    struct edition_job *outer = (struct edition_job *)job;
    outer->inner->destroy(outer->inner);
    rules_give_back(outer->rules, outer->playable);
    free(outer);
}

static struct job *with_edition(const struct room *room, struct job *inner)
{
    struct edition_job *outer = xcalloc(1, sizeof *outer);
    *outer = (struct edition_job){
        {run_inner, finish_inner, destroy_both, .deferred = inner->deferred},
        inner,
        room->rules,
        rules_borrow(room->rules, room->game->name, room->game->edition),
    };
    return &outer->job;
}

/* Returns the ticket by which the job will be known when it comes back. */
int64_t jobs_submit(struct table *table, struct job *job)
{
    struct output *output = table->output;
    assert(output->job_count < (int)COUNT_OF(output->jobs));
    if (table->room->game->edition)
        job = with_edition(table->room, job);
    output->jobs[output->job_count++] = job;
    return job->ticket = ++table->room->last_ticket;
}

void jobs_forget(struct room *room)
{
    room_forget_bots(room);
    for (int i = 0; i < room->seat_count; i++)
        room->seats[i].deferred_ticket = 0;
}

void jobs_ask_bots(struct table *table)
{
    struct room *room = table->room;
    int64_t question =
        room->playing && room->game->question ? room->game->question(room->state) : 0;
    bool retry = room->bots.retry_ms && table->now_ms >= room->bots.retry_ms;
    if (question == room->bots.question && !retry)
        return;
    room_forget_bots(room);
    room->bots.question = question;
    if (question)
        room->bots.ticket = jobs_submit(table, room->game->think(room->state, table));
}

void jobs_use_answer(struct table *table)
{
    struct room *room = table->room;
    struct job *job = room->bots.answer;
    if (!job || table->now_ms < job->not_before_ms)
        return;
    room->bots.answer = NULL;
    if (room->playing && room->game->question(room->state) == room->bots.question)
        job->finish(room->state, table, job);
    job->destroy(job);
}

const char *jobs_receive(struct table *table)
{
    struct room *room = table->room;
    struct job *job = table->input->job;
    const char *refusal = NULL;
    if (job->ticket == room->bots.ticket && !table->input->job_refused) {
        room->bots.answer = job;
        jobs_use_answer(table);
        return NULL;
    }
    if (job->ticket == room->bots.ticket)
        room->bots.retry_ms = table->now_ms + RETRY_MS;

    for (int i = 0; !room->closed && i < room->seat_count; i++) {
        if (room->seats[i].deferred_ticket == job->ticket) {
            refusal = command_resume(table, &room->seats[i], job);
            break;
        }
    }
    job->destroy(job);
    return refusal;
}
