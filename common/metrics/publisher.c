#include "common/metrics/publisher.h"

#include "common/io/file.h"
#include "common/mem.h"
#include "common/metrics/keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { PERIOD_MS = 1000, FINISH_MS = 500 };

static const char own_script[] = {
#include "own.lua.inc"
    0};
static const char cluster_script[] = {
#include "cluster.lua.inc"
    0};

struct publisher {
    struct loop *loop;
    struct redis *redis;
    const struct program *program;
    const char *role;
    publisher_collect_fn *collect;
    void *context;

    char host[65];
    struct key totals, counted, members, history;
    int64_t started_ms;
    struct event *timer;
    int unanswered;
    bool failing, finishing;
};

static int64_t resident_bytes(void)
{
    struct buf statm = {0};
    file_read("/proc/self/statm", &statm);
    const char *second = strchr(buf_text(&statm), ' ');
    int64_t pages = second ? strtoll(second, NULL, 10) : 0;
    buf_free(&statm);
    return pages * sysconf(_SC_PAGESIZE);
}

static json_t *take_sample(struct publisher *publisher)
{
    struct timespec cpu = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu);

    json_t *sample = json_pack("{s:i, s:s, s:s}", "format", METRICS_FORMAT, "role", publisher->role,
                               "version", parlor_version);
    json_object_set_new(sample, "host", json_string(publisher->host));
    sample_add(sample, METRIC_UPTIME, (clock_ms() - publisher->started_ms) / 1000);
    sample_add(sample, METRIC_MEMORY, resident_bytes());
    sample_add(sample, METRIC_LOOP_LAG, loop_take_lag_us(publisher->loop));
    sample_add(sample, METRIC_CPU, cpu.tv_sec * 1000 + cpu.tv_nsec / 1000000);
    publisher->collect(publisher->context, sample);
    return sample;
}

static json_t *counters_of(json_t *sample)
{
    json_t *counters = json_object(), *value;
    const char *field;
    json_object_foreach (sample, field, value) {
        const struct metric *metric = metric_of_field(field);
        if (metric && metric->kind != METRIC_GAUGE)
            json_object_set(counters, field, value);
    }
    return counters;
}

/* What the history needs, and what is still shown of a process for a while after it dies. */
static json_t *summary_of(const json_t *sample)
{
    json_t *summary = json_pack("{s:O, s:O*}", "role", json_object_get(sample, "role"), "host",
                                json_object_get(sample, "host"));
    const enum metric_id kept[] = {METRIC_SOCKETS, METRIC_ROOMS, METRIC_LOOP_LAG};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        sample_add(summary, kept[i], sample_get(sample, kept[i]));
    return summary;
}

/* Takes `value`. The caller frees the text. */
static char *dump(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(value);
    return text;
}

static void on_counted(void *context, const redisReply *reply)
{
    struct publisher *publisher = context;
    bool refused = reply && reply->type == REDIS_REPLY_ERROR;
    if (refused && !publisher->failing)
        log_event(LOG_WARN, "metrics_refused", "error", reply->str);
    publisher->failing = refused;
    publisher->unanswered--;
}

static void publish(struct publisher *publisher)
{
    json_t *sample = take_sample(publisher);
    char *counters = dump(counters_of(sample));
    char *summary = dump(publisher->finishing ? json_null() : summary_of(sample));
    char *whole = dump(sample);
    struct key own =
        metrics_own_key(publisher->redis, publisher->program->prefix, publisher->program->id);
    char linger[16];
    snprintf(linger, sizeof linger, "%d", METRICS_LINGER_MS);

    if (publisher->finishing)
        redis_call(publisher->redis, NULL, NULL, "DEL", own.text);
    else
        redis_call(publisher->redis, NULL, NULL, "EVAL", own_script, "1", own.text, whole);
    publisher->unanswered +=
        redis_call(publisher->redis, on_counted, publisher, "EVAL", cluster_script, "4",
                   publisher->totals.text, publisher->counted.text, publisher->members.text,
                   publisher->history.text, publisher->program->id, counters, summary, linger);
    free(whole);
    free(summary);
    free(counters);
}

static void wake_in(struct publisher *publisher, int64_t ms)
{
    struct timeval delay = timeval_of_ms(ms);
    evtimer_add(publisher->timer, &delay);
}

static void on_timer(evutil_socket_t fd, short what, void *context)
{
    struct publisher *publisher = context;
    if (publisher->finishing)
        return;
    if (!redis_shard_is_up(publisher->redis, redis_shard_of(publisher->redis, METRICS_TAG))) {
        wake_in(publisher, PERIOD_MS / 20); /* so that a process shows as soon as it is connected */
        return;
    }
    if (!publisher->unanswered)
        publish(publisher);
    int64_t now_ms = clock_ms();
    wake_in(publisher, periodic_next_ms(now_ms, PERIOD_MS) - now_ms);
}

struct publisher *publisher_open(struct loop *loop, struct redis *redis,
                                 const struct program *program, const char *role,
                                 publisher_collect_fn *collect, void *context)
{
    struct publisher *publisher = xcalloc(1, sizeof *publisher);
    *publisher = (struct publisher){
        .loop = loop,
        .redis = redis,
        .program = program,
        .role = role,
        .collect = collect,
        .context = context,
        .started_ms = clock_ms(),
        .timer = evtimer_new(loop_base(loop), on_timer, publisher),
    };
    gethostname(publisher->host, sizeof publisher->host - 1);

    const char *prefix = program->prefix;
    publisher->totals = key_of(prefix, METRICS_CLUSTER, "totals");
    publisher->counted = key_of(prefix, METRICS_CLUSTER ":counted", program->id);
    publisher->members = key_of(prefix, METRICS_CLUSTER, "members");
    publisher->history = key_of(prefix, METRICS_CLUSTER, "history");
    wake_in(publisher, 0);
    return publisher;
}

void publisher_finish(struct publisher *publisher)
{
    publisher->finishing = true;
    publish(publisher);
    wake_in(publisher, FINISH_MS);
    loop_stop(publisher->loop);
    loop_run(publisher->loop); /* runs only the hooks and chores, which write the commands */
    while (publisher->unanswered && evtimer_pending(publisher->timer, NULL))
        event_base_loop(loop_base(publisher->loop), EVLOOP_ONCE);
}

void publisher_free(struct publisher *publisher)
{
    event_free(publisher->timer);
    free(publisher);
}
