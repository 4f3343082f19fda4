#include "common/io/loop.h"

#include "common/mem.h"

#include <assert.h>
#include <event2/dns.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

enum { HOOKS_MAX = 32 };

struct hook {
    struct loop *loop;
    loop_fn *fn;
    void *context;
    struct event *event; /* NULL for a hook that runs each turn */
    int64_t period_us, ran_us;
};

struct loop {
    struct event_base *base;
    struct evdns_base *dns;
    struct hook hooks[HOOKS_MAX];
    int hook_count;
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
    /* Cancelled look-ups are released by callbacks that have yet to run. */
    event_base_loop(loop->base, EVLOOP_NONBLOCK);
    if (loop->dns)
        evdns_base_free(loop->dns, 0);
    event_base_free(loop->base);
    free(loop);
}

struct event_base *loop_base(struct loop *loop)
{
    return loop->base;
}

struct evdns_base *loop_dns(struct loop *loop)
{
    if (!loop->dns) {
        loop->dns = evdns_base_new(loop->base, 0);
        /* This fails without a resolv.conf, but addresses and /etc/hosts work all the same. */
        evdns_base_resolv_conf_parse(loop->dns, DNS_OPTIONS_ALL, "/etc/resolv.conf");
        evdns_base_set_option(loop->dns, "randomize-case", "0");
    }
    return loop->dns;
}

static struct hook *add_hook(struct loop *loop, loop_fn *fn, void *context)
{
    assert(loop->hook_count < HOOKS_MAX);
    struct hook *hook = &loop->hooks[loop->hook_count++];
    *hook = (struct hook){.loop = loop, .fn = fn, .context = context};
    return hook;
}

static void on_event(evutil_socket_t unused, short what, void *context)
{
    struct hook *hook = context;
    if (hook->period_us) {
        int64_t now = clock_us(), late = now - hook->ran_us - hook->period_us;
        if (late > hook->loop->lag_us)
            hook->loop->lag_us = late;
        hook->ran_us = now;
    }
    hook->fn(hook->context);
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

void loop_every(struct loop *loop, int64_t period_ms, loop_fn *fn, void *context)
{
    struct hook *hook = add_hook(loop, fn, context);
    struct timeval period = timeval_of_ms(period_ms);
    hook->period_us = period_ms * 1000;
    hook->ran_us = clock_us();
    hook->event = event_new(loop->base, -1, EV_PERSIST, on_event, hook);
    event_add(hook->event, &period);
}

void loop_on_stop(struct loop *loop, loop_fn *fn, void *context)
{
    static const int signals[] = {SIGTERM, SIGINT};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct hook *hook = add_hook(loop, fn, context);
        hook->event = evsignal_new(loop->base, signals[i], on_event, hook);
        event_add(hook->event, NULL);
    }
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
