#include "node/io/workers.h"

#include "common/io/program.h"
#include "common/mem.h"
#include "node/io/watchdog.h"

#include <bsd/sys/queue.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NICENESS = 10 };

struct task {
    struct job *job;
    struct ticket ticket;
    STAILQ_ENTRY(task) next;
};

STAILQ_HEAD(tasks, task);

enum lane { FOR_BOTS, FOR_CLIENTS, FOR_HOST, LANES };

struct workers {
    pthread_mutex_t lock; /* guards the next five */
    pthread_cond_t has_work;
    struct tasks waiting[LANES], done;
    enum lane last_lane;
    bool stopping;

    pthread_t *threads;
    int thread_count, outstanding[LANES], bell;
    struct event *on_bell;
    job_done_fn *on_done;
    void *context;
};

static enum lane lane_of(const struct job *job)
{
    return job->deferred ? FOR_CLIENTS : job->finish ? FOR_BOTS : FOR_HOST;
}

static struct task *take_task(struct workers *workers)
{
    for (int tried = 0; tried < LANES; tried++) {
        workers->last_lane = (workers->last_lane + 1) % LANES;
        struct tasks *waiting = &workers->waiting[workers->last_lane];
        struct task *task = STAILQ_FIRST(waiting);
        if (task) {
            STAILQ_REMOVE_HEAD(waiting, next);
            return task;
        }
    }
    return NULL;
}

static void *work(void *context)
{
    struct workers *workers = context;
    /* On Linux these apply to one thread. A loop that wakes then runs before any bot does. */
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + NICENESS);
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
    watchdog_add_worker();

    pthread_mutex_lock(&workers->lock);
    while (!workers->stopping) {
        struct task *task = take_task(workers);
        if (!task) {
            pthread_cond_wait(&workers->has_work, &workers->lock);
            continue;
        }
        pthread_mutex_unlock(&workers->lock);
        watchdog_attend(&task->ticket.code);
        task->job->run(task->job);
        watchdog_attend(NULL);
        pthread_mutex_lock(&workers->lock);
        STAILQ_INSERT_TAIL(&workers->done, task, next);
        eventfd_write(workers->bell, 1);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

static void collect(evutil_socket_t bell, short what, void *context)
{
    struct workers *workers = context;
    struct tasks done = STAILQ_HEAD_INITIALIZER(done);
    eventfd_read(bell, &(eventfd_t){0});
    pthread_mutex_lock(&workers->lock);
    STAILQ_CONCAT(&done, &workers->done);
    pthread_mutex_unlock(&workers->lock);

    for (struct task *task = STAILQ_FIRST(&done), *next; task; task = next) {
        next = STAILQ_NEXT(task, next);
        workers->outstanding[lane_of(task->job)]--;
        workers->on_done(workers->context, task->job, task->ticket);
        free(task);
    }
}

struct workers *workers_start(struct loop *loop, int threads, job_done_fn *on_done, void *context)
{
    struct workers *workers = xcalloc(1, sizeof *workers);
    *workers = (struct workers){
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_work = PTHREAD_COND_INITIALIZER,
        .threads = xcalloc(threads, sizeof(pthread_t)),
        .thread_count = threads,
        .bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
        .on_done = on_done,
        .context = context,
    };
    for (enum lane lane = 0; lane < LANES; lane++)
        STAILQ_INIT(&workers->waiting[lane]);
    STAILQ_INIT(&workers->done);
    workers->on_bell =
        event_new(loop_base(loop), workers->bell, EV_READ | EV_PERSIST, collect, workers);
    event_add(workers->on_bell, NULL);

    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    for (int i = 0; i < threads; i++)
        if (workers->bell < 0 || pthread_create(&workers->threads[i], NULL, work, workers) != 0)
            program_fail("cannot start %d worker threads; lower PARLOR_WORKERS", threads);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return workers;
}

void workers_stop(struct workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->has_work);
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);

    for (enum lane lane = 0; lane < LANES; lane++)
        STAILQ_CONCAT(&workers->done, &workers->waiting[lane]);
    for (struct task *task = STAILQ_FIRST(&workers->done), *next; task; task = next) {
        next = STAILQ_NEXT(task, next);
        task->job->destroy(task->job);
        free(task);
    }
    event_free(workers->on_bell);
    close(workers->bell);
    free(workers->threads);
    free(workers);
}

bool workers_submit(struct workers *workers, struct job *job, struct ticket ticket)
{
    enum lane lane = lane_of(job);
    if (workers->outstanding[lane] == WORKER_QUEUE_MAX)
        return false;
    workers->outstanding[lane]++;
    struct task *task = xcalloc(1, sizeof *task);
    *task = (struct task){.job = job, .ticket = ticket};
    pthread_mutex_lock(&workers->lock);
    STAILQ_INSERT_TAIL(&workers->waiting[lane], task, next);
    pthread_cond_signal(&workers->has_work);
    pthread_mutex_unlock(&workers->lock);
    return true;
}
