#include "common/io/loop.h"

#include "common/io/resolver.h"
#include "common/mem.h"

#include <assert.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

enum { HOOKS_MAX = 32 };

struct hook {
    loop_fn *fn;
    void *context;
    struct event *event; /* a signal's, or NULL for a hook that runs before each wait */
};

struct periodic {
    struct loop *loop;
    loop_fn *fn;
    void *context;
    struct event *timer;
    int64_t period_us, ran_us;
    LIST_ENTRY(periodic) in_loop;
};

struct loop {
    struct event_base *base;
    struct resolver *resolver;
    struct hook hooks[HOOKS_MAX];
    int hook_count;
    LIST_HEAD(, periodic) periodics;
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

struct loop *loop_new(void)
{
    struct loop *loop = xcalloc(1, sizeof *loop);
    loop->base = event_base_new();
    if (!loop->base)
        abort();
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
        periodic_cancel(periodic);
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

static void on_period(evutil_socket_t unused, short what, void *context)
{
    struct periodic *periodic = context;
    int64_t now = clock_us(), late = now - periodic->ran_us - periodic->period_us;
    if (late > periodic->loop->lag_us)
        periodic->loop->lag_us = late;
    periodic->ran_us = now;
    periodic->fn(periodic->context);
}

struct periodic *loop_every(struct loop *loop, int64_t period_ms, loop_fn *fn, void *context)
{
    struct periodic *periodic = xcalloc(1, sizeof *periodic);
    *periodic = (struct periodic){
        .loop = loop,
        .fn = fn,
        .context = context,
        .timer = event_new(loop->base, -1, EV_PERSIST, on_period, periodic),
        .period_us = period_ms * 1000,
        .ran_us = clock_us(),
    };
    struct timeval period = timeval_of_ms(period_ms);
    event_add(periodic->timer, &period);
    LIST_INSERT_HEAD(&loop->periodics, periodic, in_loop);
    return periodic;
}

void periodic_cancel(struct periodic *periodic)
{
    LIST_REMOVE(periodic, in_loop);
    event_free(periodic->timer);
    free(periodic);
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
