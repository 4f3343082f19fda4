/* The process's one event loop: libevent, plus work put off to the end of each iteration. */
#pragma once

#include <bsd/sys/queue.h>
#include <event2/event.h>
#include <stdbool.h>
#include <stdint.h>

struct loop;
struct periodic;
struct resolver;

typedef void loop_fn(void *context);

struct loop *loop_new(void);
/* Also frees every hook, signal handler and periodic call that is left. */
void loop_free(struct loop *loop);

struct event_base *loop_base(struct loop *loop);
/* A resolver that does not block. The loop owns it. */
struct resolver *loop_resolver(struct loop *loop);

/*
 * Calls `fn` at the end of each iteration, before the loop waits, so that output gathered during
 * the iteration can go out in one write. Hooks run in the order they were added, then chores. If
 * any of them calls loop_again, the hooks run again before the wait.
 */
void loop_before_wait(struct loop *loop, loop_fn *fn, void *context);
void loop_again(struct loop *loop);

/* A one-off call at the end of the iteration. Embed it, and cancel it before freeing it. */
struct chore {
    loop_fn *fn;
    void *context;
    bool planned;
    TAILQ_ENTRY(chore) next;
};

/* Planning a chore twice runs it once. */
void loop_plan(struct loop *loop, struct chore *chore);
void loop_cancel(struct loop *loop, struct chore *chore);

/*
 * Calls `fn` a period from now, and then whenever the clock reaches a multiple of the period, so
 * that periodic calls share their wakes. Calls are at least half a period apart. An owner that is
 * freed before the loop must cancel it.
 */
struct periodic *loop_every(struct loop *loop, int64_t period_ms, loop_fn *fn, void *context);
/* Its `fn` is never called again, and the loop frees it. Safe from inside any `fn`. */
void periodic_cancel(struct periodic *periodic);
/* When such a call, made now, is next due: for work that keeps a timer of its own. */
int64_t periodic_next_ms(int64_t now_ms, int64_t period_ms);

/* Calls `fn`, from the loop, each time that the signal arrives. */
void loop_on_signal(struct loop *loop, int number, loop_fn *fn, void *context);
/* The same, for SIGTERM and SIGINT. */
void loop_on_stop(struct loop *loop, loop_fn *fn, void *context);

/* Runs until loop_stop. It may be called again afterwards. */
void loop_run(struct loop *loop);
void loop_stop(struct loop *loop);

/* The longest that a timer ran late since the last call. */
int64_t loop_take_lag_us(struct loop *loop);

/* Time since boot. It goes on while the process, or the whole machine, is suspended. */
int64_t clock_us(void);
int64_t clock_ms(void);

struct timeval timeval_of_ms(int64_t ms);
