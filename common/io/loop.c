#include "common/io/loop.h"

#include "common/io/resolver.h"
#include "common/mem.h"
#include "common/minmax.h"

#include <assert.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

enum { HOOKS_MAX = 32 };

struct hook {
    loop_fn *fn;
    void *context;
    struct event *event; /* a signal's, or NULL for a hook that runs before each wait */
};

struct periodic {
    loop_fn *fn; /* NULL once it is cancelled */
    void *context;
    int64_t period_ms, due_ms;
    LIST_ENTRY(periodic) in_loop;
};

struct loop {
    struct event_base *base;
    struct resolver *resolver;
    struct hook hooks[HOOKS_MAX];
    int hook_count;
    LIST_HEAD(, periodic) periodics;
    struct event *metronome; /* a timerfd: libevent's timers drift, and follow a coarse clock */
    TAILQ_HEAD(, chore) chores;
    int64_t lag_us;
    bool again, stopping;
};

int64_t clock_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t clock_ms(void)
{
    return clock_us() / 1000;
}

struct timeval timeval_of_ms(int64_t ms)
{
    return ms > 0 ? (struct timeval){ms / 1000, ms % 1000 * 1000} : (struct timeval){0};
}

static void set_metronome(struct loop *loop)
{
    int64_t due_ms = INT64_MAX;
    struct periodic *periodic, *next;
    LIST_FOREACH_SAFE (periodic, &loop->periodics, in_loop, next) {
        if (periodic->fn) {
            due_ms = min_of(due_ms, periodic->due_ms);
        } else {
            LIST_REMOVE(periodic, in_loop);
            free(periodic);
        }
    }
    struct itimerspec when = {.it_value = {due_ms / 1000, due_ms % 1000 * 1000000}};
    timerfd_settime(event_get_fd(loop->metronome), TFD_TIMER_ABSTIME, &when, NULL);
}

int64_t periodic_next_ms(int64_t now_ms, int64_t period_ms)
{
    return next_multiple(now_ms + period_ms / 2, period_ms);
}

static void on_metronome(evutil_socket_t unused, short what, void *context)
{
    struct loop *loop = context;
    if (what & EV_READ) { /* requeued behind the sockets, or a late call would think them silent */
        event_active(loop->metronome, EV_TIMEOUT, 0);
        return;
    }
    struct periodic *periodic;
    LIST_FOREACH (periodic, &loop->periodics, in_loop) {
        int64_t now_us = clock_us(), late_us = now_us - 1000 * periodic->due_ms;
        if (!periodic->fn || late_us < 0)
            continue;
        loop->lag_us = max_of(loop->lag_us, late_us);
        periodic->due_ms = periodic_next_ms(now_us / 1000, periodic->period_ms);
        periodic->fn(periodic->context);
    }
    set_metronome(loop); /* which also makes it unreadable */
}

struct loop *loop_new(void)
{
    struct loop *loop = xcalloc(1, sizeof *loop);
    loop->base = event_base_new();
    int timer = timerfd_create(CLOCK_BOOTTIME, TFD_CLOEXEC);
    if (!loop->base || timer < 0)
        abort();
    loop->metronome = event_new(loop->base, timer, EV_READ | EV_PERSIST, on_metronome, loop);
    event_add(loop->metronome, NULL);
    TAILQ_INIT(&loop->chores);
    return loop;
}

void loop_free(struct loop *loop)
{
    for (int i = 0; i < loop->hook_count; i++)
        if (loop->hooks[i].event)
            event_free(loop->hooks[i].event);
    struct periodic *periodic, *next;
    LIST_FOREACH_SAFE (periodic, &loop->periodics, in_loop, next)
        free(periodic);
    int timer = event_get_fd(loop->metronome);
    event_free(loop->metronome);
    close(timer);
    /* Cancelled look-ups are released by callbacks that have yet to run. */
    event_base_loop(loop->base, EVLOOP_NONBLOCK);
    if (loop->resolver)
        resolver_free(loop->resolver);
    event_base_free(loop->base);
    free(loop);
}

struct event_base *loop_base(struct loop *loop)
{
    return loop->base;
}

struct resolver *loop_resolver(struct loop *loop)
{
    if (!loop->resolver)
        loop->resolver = resolver_new(loop->base);
    return loop->resolver;
}

static struct hook *add_hook(struct loop *loop, loop_fn *fn, void *context)
{
    assert(loop->hook_count < HOOKS_MAX);
    struct hook *hook = &loop->hooks[loop->hook_count++];
    *hook = (struct hook){.fn = fn, .context = context};
    return hook;
}

void loop_before_wait(struct loop *loop, loop_fn *fn, void *context)
{
    add_hook(loop, fn, context);
}

void loop_again(struct loop *loop)
{
    loop->again = true;
}

void loop_plan(struct loop *loop, struct chore *chore)
{
    if (!chore->planned)
        TAILQ_INSERT_TAIL(&loop->chores, chore, next);
    chore->planned = true;
}

void loop_cancel(struct loop *loop, struct chore *chore)
{
    if (chore->planned)
        TAILQ_REMOVE(&loop->chores, chore, next);
    chore->planned = false;
}

struct periodic *loop_every(struct loop *loop, int64_t period_ms, loop_fn *fn, void *context)
{
    struct periodic *periodic = xcalloc(1, sizeof *periodic);
    *periodic = (struct periodic){fn, context, period_ms, .due_ms = clock_ms() + period_ms};
    LIST_INSERT_HEAD(&loop->periodics, periodic, in_loop);
    struct itimerspec at_once = {.it_value = {.tv_nsec = 1}}; /* to find what is due first */
    timerfd_settime(event_get_fd(loop->metronome), 0, &at_once, NULL);
    return periodic;
}

void periodic_cancel(struct periodic *periodic)
{
    periodic->fn = NULL;
}

static void on_signal(evutil_socket_t unused, short what, void *context)
{
    struct hook *hook = context;
    hook->fn(hook->context);
}

void loop_on_signal(struct loop *loop, int number, loop_fn *fn, void *context)
{
    struct hook *hook = add_hook(loop, fn, context);
    hook->event = evsignal_new(loop->base, number, on_signal, hook);
    event_add(hook->event, NULL);
}

void loop_on_stop(struct loop *loop, loop_fn *fn, void *context)
{
    loop_on_signal(loop, SIGTERM, fn, context);
    loop_on_signal(loop, SIGINT, fn, context);
}

static void prepare_to_wait(struct loop *loop)
{
    do {
        loop->again = false;
        for (int i = 0; i < loop->hook_count; i++)
            if (!loop->hooks[i].event)
                loop->hooks[i].fn(loop->hooks[i].context);
        for (struct chore *chore; (chore = TAILQ_FIRST(&loop->chores));) {
            loop_cancel(loop, chore);
            chore->fn(chore->context);
        }
    } while (loop->again);
}

void loop_run(struct loop *loop)
{
    for (prepare_to_wait(loop); !loop->stopping; prepare_to_wait(loop))
        event_base_loop(loop->base, EVLOOP_ONCE);
    loop->stopping = false;
}

void loop_stop(struct loop *loop)
{
    loop->stopping = true;
}

int64_t loop_take_lag_us(struct loop *loop)
{
    int64_t lag_us = loop->lag_us;
    loop->lag_us = 0;
    return lag_us;
}
