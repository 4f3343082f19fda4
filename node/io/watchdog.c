#include "node/io/watchdog.h"

#include "common/io/loop.h"
#include "common/io/program.h"
#include "common/mem.h"
#include "common/minmax.h"
#include "node/io/blame.h"

#include <assert.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum {
    BLAME_MS_MIN = 100,
    ABORT_MS_MIN = 2000,
    LOOKS_PER_BLAME = 4,
    LOOK_MS_MAX = 200,
    SIGNAL_STACK_SIZE = 64 << 10,
};

struct guarded {
    clockid_t cpu_clock;
    int64_t blame_ms, abort_ms;
    bool is_loop;
    /* Written by the thread itself: */
    atomic_uint_fast64_t calls; /* begun and ended */
    _Atomic uint64_t room;      /* the code's bytes, or 0 */
    /* Written by the watchdog: */
    uint64_t seen_calls;
    int64_t seen_cpu_us;
    int64_t used_us;   /* of processor time in this call, or of the loop's being blocked in it */
    int64_t lasted_us; /* this call, while the process was running */
    _Atomic uint64_t blamed; /* the room, if it has been for this call */
};

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};

static struct {
    const char *node_id;
    int64_t look_ms;
    struct sigaction former[NSIG];
    pthread_mutex_t adding;
    struct guarded threads[WATCHDOG_THREADS_MAX];
    atomic_int count;
    pthread_t thread;
    atomic_bool running;
    atomic_bool resting; /* whoever clears it posts `alarm` */
    sem_t alarm;
} watchdog = {.adding = PTHREAD_MUTEX_INITIALIZER};

static _Thread_local struct guarded *self;
static _Thread_local char signal_stack[SIGNAL_STACK_SIZE]; /* for when the thread's own overflows */

static void rouse(void)
{
    if (watchdog.resting && atomic_exchange(&watchdog.resting, false))
        sem_post(&watchdog.alarm);
}

void watchdog_attend(const struct code *room)
{
    uint64_t bytes = 0;
    if (!self)
        return;
    if (room)
        memcpy(&bytes, room->text, CODE_LENGTH);
    uint64_t calls = atomic_load_explicit(&self->calls, memory_order_relaxed);
    atomic_store_explicit(&self->calls, calls + 1, memory_order_release);
    self->room = bytes; /* before `resting` is read: see rest() */
    if (room)
        rouse();
}

static bool report(uint64_t room, const char *verdict)
{
    struct code code = {0};
    memcpy(code.text, &room, CODE_LENGTH);
    return blame_report(watchdog.node_id, code, verdict);
}

static void on_fatal_signal(int number, siginfo_t *info, void *unused)
{
    bool sent_by_another = info->si_code == SI_USER || info->si_code == SI_QUEUE;
    if (self && !sent_by_another) {
        uint64_t blamed = atomic_exchange(&self->blamed, 0);
        /* The call is over, or a slow report of the crash would be blamed as a hang too. */
        uint64_t room = atomic_exchange(&self->room, 0);
        if (room)
            report(room, room == blamed ? BLAME_CONFIRMED : BLAME_CRASHED);
        if (blamed && blamed != room)
            report(blamed, BLAME_CLEARED);
    }
    sigaction(number, &watchdog.former[number], NULL);
    raise(number);
}

/* False if the thread has run no room since the last look. */
static bool look_at(struct guarded *guarded, int64_t waited_us)
{
    uint64_t room = guarded->room, calls = guarded->calls;
    bool is_busy = room || calls != guarded->seen_calls;
    bool same_call = room && calls == guarded->seen_calls;
    struct timespec cpu = {0};
    clock_gettime(guarded->cpu_clock, &cpu);
    int64_t cpu_us = cpu.tv_sec * 1000000 + cpu.tv_nsec / 1000,
            gained_us = cpu_us - guarded->seen_cpu_us;
    guarded->seen_calls = calls;
    guarded->seen_cpu_us = cpu_us;

    if (!same_call) {
        guarded->used_us = guarded->lasted_us = 0;
        uint64_t blamed = atomic_exchange(&guarded->blamed, 0);
        if (blamed)
            report(blamed, BLAME_CLEARED);
        return is_busy;
    }
    guarded->used_us += gained_us || !guarded->is_loop ? gained_us : waited_us;
    guarded->lasted_us += waited_us;
    /* A lease runs out in real time, however little of the processor the loop is getting. */
    int64_t evidence_us = guarded->is_loop ? guarded->lasted_us : guarded->used_us;
    if (!guarded->blamed && evidence_us >= 1000 * guarded->blame_ms) {
        guarded->blamed = room;
        if (!report(room, BLAME_HUNG))
            guarded->blamed = 0;
    }
    if (guarded->used_us >= 1000 * guarded->abort_ms) {
        if (guarded->blamed)
            report(room, BLAME_CONFIRMED);
        abort();
    }
    return true;
}

/* Waits for a thread to be in a room. Either this sees the room, or that thread sees `resting`. */
static void rest(void)
{
    watchdog.resting = true;
    for (int i = 0; i < watchdog.count; i++)
        if (watchdog.threads[i].room)
            rouse();
    if (!watchdog.running)
        rouse();
    while (sem_wait(&watchdog.alarm) != 0)
        continue;
}

static void *patrol(void *unused)
{
    while (watchdog.running) {
        int64_t began_us = clock_us();
        nanosleep(&(struct timespec){.tv_nsec = watchdog.look_ms * 1000000}, NULL);
        /* A much longer wait means that the whole process was frozen or throttled. */
        int64_t waited_us = min_of(clock_us() - began_us, 2000 * watchdog.look_ms);
        bool is_busy = false;
        for (int i = 0; i < watchdog.count; i++)
            is_busy |= look_at(&watchdog.threads[i], waited_us);
        if (!is_busy)
            rest();
    }
    return NULL;
}

static void guard_this_thread(bool is_loop, int64_t blame_ms, int64_t abort_ms)
{
    pthread_mutex_lock(&watchdog.adding);
    assert(watchdog.count < WATCHDOG_THREADS_MAX);
    self = &watchdog.threads[watchdog.count];
    *self = (struct guarded){.blame_ms = blame_ms, .abort_ms = abort_ms, .is_loop = is_loop};
    pthread_getcpuclockid(pthread_self(), &self->cpu_clock);
    watchdog.count++;
    pthread_mutex_unlock(&watchdog.adding);

    stack_t present; /* a sanitizer will have set its own */
    if (sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    sigset_t fatal;
    sigemptyset(&fatal);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaddset(&fatal, fatal_signals[i]);
    pthread_sigmask(SIG_UNBLOCK, &fatal, NULL);
}

void watchdog_add_worker(void)
{
    if (watchdog.running)
        guard_this_thread(false, WATCHDOG_JOB_MS, WATCHDOG_JOB_MS);
}

void watchdog_start(const char *node_id, int64_t lease_ms)
{
    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK};
    watchdog.node_id = node_id;
    watchdog.running = true;
    sem_init(&watchdog.alarm, 0, 0);
    int64_t blame_ms = max_of(lease_ms / 4, BLAME_MS_MIN);
    watchdog.look_ms = min_of(blame_ms / LOOKS_PER_BLAME, LOOK_MS_MAX);
    guard_this_thread(true, blame_ms, max_of(2 * lease_ms, ABORT_MS_MIN));
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &action, &watchdog.former[fatal_signals[i]]);

    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    if (pthread_create(&watchdog.thread, NULL, patrol, NULL) != 0)
        program_fail("cannot start the watchdog's thread");
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void watchdog_stop(void)
{
    watchdog.running = false;
    rouse();
    pthread_join(watchdog.thread, NULL);
}
