/*
 * Threads that run slow jobs, at a lower priority than the loop. Bots' jobs, clients' and the
 * host's own (which have no `finish`) are queued apart and taken in rotation. So a rush of logins
 * can neither make a bot lose on time nor hold up a room that is being loaded or restored.
 */
#pragma once

#include "common/io/loop.h"
#include "node/host/host.h"

enum {
    WORKER_QUEUE_MAX = 4096
}; /* jobs of each kind, waiting or running; workers_submit refuses one more */

struct workers;

/* Called on the loop's thread, with the job, which the callee then owns. */
typedef void job_done_fn(void *context, struct job *job, struct ticket ticket);

struct workers *workers_start(struct loop *loop, int threads, job_done_fn *on_done, void *context);
/* Waits for the jobs that are running, and destroys all that are left. */
void workers_stop(struct workers *workers);

/* Takes the job, unless it returns false. */
bool workers_submit(struct workers *workers, struct job *job, struct ticket ticket);
