#include "common/mem.h"
#include "node/io/workers.h"
#include "tests/support/test.h"

#include <semaphore.h>
#include <stdlib.h>

static sem_t gate;

struct tracker {
    struct loop *loop;
    int done, expected, last_other_place;
};

static void wait_at_gate(struct job *job)
{
    sem_wait(&gate);
    sem_post(&gate);
}

static void destroy(struct job *job)
{
    free(job);
}

static const char *finish(const void *state, struct table *table, struct job *job)
{
    return NULL;
}

enum asker { CLIENT, BOT, HOST };

static bool submit(struct workers *workers, enum asker asker)
{
    struct job *job = xcalloc(1, sizeof *job);
    *job = (struct job){.run = wait_at_gate,
                        .destroy = destroy,
                        .finish = asker == HOST ? NULL : finish,
                        .deferred = asker == CLIENT};
    bool taken = workers_submit(workers, job, (struct ticket){0});
    if (!taken)
        destroy(job);
    return taken;
}

static void on_done(void *context, struct job *job, struct ticket ticket)
{
    struct tracker *tracker = context;
    if (++tracker->done == tracker->expected)
        loop_stop(tracker->loop);
    if (!job->deferred)
        tracker->last_other_place = tracker->done;
    job->destroy(job);
}

static void a_rush_of_logins_neither_shuts_out_nor_holds_up_a_bot_or_the_host(void **unused)
{
    struct tracker tracker = {.loop = loop_new(), .expected = WORKER_QUEUE_MAX + 2};
    sem_init(&gate, 0, 0);
    struct workers *workers = workers_start(tracker.loop, 1, on_done, &tracker);
    for (int i = 0; i < WORKER_QUEUE_MAX; i++)
        assert_true(submit(workers, CLIENT));
    assert_false(submit(workers, CLIENT));
    assert_true(submit(workers, BOT));
    assert_true(submit(workers, HOST));

    sem_post(&gate);
    loop_run(tracker.loop);
    assert_in_range(tracker.last_other_place, 2, 3);
    workers_stop(workers);
    loop_free(tracker.loop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rush_of_logins_neither_shuts_out_nor_holds_up_a_bot_or_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
