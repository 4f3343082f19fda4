/*
 * A game for one to eight, with a bug for each of these commands:
 *
 *     crash   reads through a null pointer        overflow     recurses without end
 *     hang    loops for ever                      block        sleeps for ever
 *     slow    computes for `ms`, and is applied   crash_job    crashes on a worker
 *     doom    crashes at a deadline 200 ms away
 *
 * `slow` may sleep for `sleep_ms` instead. With the option {"crash":true} it crashes before its
 * room exists.
 */
#include "common/field.h"
#include "common/jw.h"
#include "common/mem.h"
#include "node/room/table.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

struct state {
    int64_t doom_ms;
};

static volatile int for_ever = 1;

/* So that it dies as it would in the optimised build, and prints no sanitizer's report. */
__attribute__((no_sanitize("address", "undefined"))) static int crash(void)
{
    static volatile int *volatile nowhere;
    return *nowhere; // NOLINT(clang-analyzer-core.NullDereference)
}

__attribute__((no_sanitize("address", "undefined"))) static int recurse(void)
{
    volatile char frame[1024] = {0};
    return for_ever ? recurse() + frame[0] : 0;
}

const char *__asan_default_options(void); // NOLINT(bugprone-reserved-identifier)
const char *__asan_default_options(void)  // NOLINT(bugprone-reserved-identifier)
{
    return "handle_segv=0";
}

static bool apply_doom(void *state, const struct fact *fact)
{
    ((struct state *)state)->doom_ms = fact->now_ms + 200;
    return true;
}

static const struct fact_type facts[] = {{"doom", .apply = apply_doom}, {0}};

static void crash_on_worker(struct job *job)
{
    crash();
}

static void destroy_job(struct job *job)
{
    free(job);
}

static int64_t cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static const char *run(const void *state, struct table *table, int player, const json_t *message)
{
    int64_t until_ms = cpu_ms() + json_integer_value(json_object_get(message, "ms"));
    if (field_is(message, "t", "crash"))
        crash();
    if (field_is(message, "t", "overflow"))
        recurse();
    while (field_is(message, "t", "hang") || cpu_ms() < until_ms)
        continue;
    while (field_is(message, "t", "block"))
        pause();
    usleep(1000 * json_integer_value(json_object_get(message, "sleep_ms")));
    if (field_is(message, "t", "doom"))
        table_record(table, (struct fact){.type = &facts[0]});
    if (field_is(message, "t", "crash_job")) {
        struct job *job = xcalloc(1, sizeof *job);
        *job = (struct job){.run = crash_on_worker, .destroy = destroy_job};
        table_defer(table, job);
    }
    return NULL;
}

static const char *configure(const void *assets, const json_t *options, struct buf *out)
{
    if (json_is_true(json_object_get(options, "crash")))
        crash();
    return NULL;
}

static void *create(const void *assets, const json_t *options)
{
    return xcalloc(1, sizeof(struct state));
}

static void save(const void *state, struct buf *out)
{
    jw_int(out, "doom", ((const struct state *)state)->doom_ms);
}

static bool load(void *state, const json_t *saved, int format)
{
    return field_int(saved, "doom", 0, FIELD_INT_MAX, &((struct state *)state)->doom_ms);
}

static void start(const void *state, struct table *table)
{
}

static void left(const void *state, struct table *table, int player)
{
}

static int64_t deadline(const void *state)
{
    int64_t doom_ms = ((const struct state *)state)->doom_ms;
    return doom_ms ? doom_ms : NEVER;
}

static void expire(const void *state, struct table *table)
{
    crash();
}

static void result(const void *state, int player, struct buf *out)
{
}

const struct game faulty_game = {
    .name = "faulty",
    .format = 1,
    .players_min = 1,
    .players_max = 8,
    .seats_default = 2,
    .quick_match = true,
    .configure = configure,
    .create = create,
    .destroy = free,
    .save = save,
    .load = load,
    .facts = facts,
    .commands = (const struct command[]){{"crash", .run = run},
                                         {"overflow", .run = run},
                                         {"hang", .run = run},
                                         {"block", .run = run},
                                         {"slow", .run = run},
                                         {"doom", .run = run},
                                         {"crash_job", .run = run},
                                         {0}},
    .start = start,
    .left = left,
    .deadline = deadline,
    .expire = expire,
    .view = save,
    .result = result,
};
