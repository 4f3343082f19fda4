#include "node/host/loan.h"

#include "common/mem.h"
#include "node/host/frames.h"

#include <stdlib.h>

struct loan {
    struct job job;
    struct room *room;
    struct link_frame frame; /* owns its text */
    int64_t now_ms;
    size_t snapshot_from;
    struct output output;
    struct buf snapshot;
};

void snapshot_after_step(const struct room *room, const struct output *output, size_t snapshot_from,
                         struct buf *snapshot)
{
    if (output->entry.length &&
        (output->entry.length >= snapshot_from || output->needs_snapshot || room_is_closed(room)))
        room_save(room, snapshot);
}

static void run_step(struct job *job)
{
    struct loan *loan = (struct loan *)job;
    json_t *message = frame_message(&loan->frame);
    struct input input = frame_input(&loan->frame, message);
    input.now_ms = loan->now_ms;
    room_step(loan->room, &input, &loan->output);
    json_decref(message);
    snapshot_after_step(loan->room, &loan->output, loan->snapshot_from, &loan->snapshot);
}

static void run_snapshot(struct job *job)
{
    struct loan *loan = (struct loan *)job;
    room_save(loan->room, &loan->snapshot);
}

static void run_freeing(struct job *job)
{
    room_free(loan_take_room(job));
}

static void destroy(struct job *job)
{
    struct loan *loan = (struct loan *)job;
    for (int i = 0; i < loan->output.job_count; i++)
        loan->output.jobs[i]->destroy(loan->output.jobs[i]);
    room_free(loan->room);
    free((char *)loan->frame.text);
    output_free(&loan->output);
    buf_free(&loan->snapshot);
    free(loan);
}

static struct loan *loan_new(struct room *room, void (*run)(struct job *job))
{
    struct loan *loan = xcalloc(1, sizeof *loan);
    *loan = (struct loan){{run, .destroy = destroy}, .room = room};
    return loan;
}

struct job *loan_for_step(struct room *room, const struct link_frame *frame, int64_t now_ms,
                          size_t snapshot_from)
{
    struct loan *loan = loan_new(room, run_step);
    loan->frame = *frame;
    loan->frame.text = xmemdup(frame->length ? frame->text : "", frame->length);
    loan->now_ms = now_ms;
    loan->snapshot_from = snapshot_from;
    return &loan->job;
}

struct job *loan_for_snapshot(struct room *room)
{
    return &loan_new(room, run_snapshot)->job;
}

struct job *loan_for_freeing(struct room *room)
{
    return &loan_new(room, run_freeing)->job;
}

struct room *loan_take_room(struct job *loan)
{
    struct room *room = ((struct loan *)loan)->room;
    ((struct loan *)loan)->room = NULL;
    return room;
}

struct output *loan_output(struct job *loan)
{
    return loan->run == run_step ? &((struct loan *)loan)->output : NULL;
}

struct buf *loan_snapshot(struct job *loan)
{
    return &((struct loan *)loan)->snapshot;
}
