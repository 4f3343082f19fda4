#include "node/shelf/loader.h"

#include "common/mem.h"
#include "node/io/workers.h"
#include "node/shelf/edition.h"

#include <stdlib.h>

/* It loaded for whoever deployed it, so a failure may be a stall that was taken for its time. */
enum { ATTEMPTS = 3 };

struct loader {
    const struct supply *supply;
    const struct script_limits *limits;
    const struct script_io *io;
    struct workers *thread;
    struct edition *coming; /* or NULL */
    loop_fn *on_idle;
    void *context;
};

struct loading {
    struct job job;
    const struct loader *loader;
    char id[BUNDLE_EDITION_SIZE];
    struct buf packed, problem;
    struct bundle bundle;
    struct script *script;
};

static void run(struct job *job)
{
    struct loading *loading = (struct loading *)job;
    if (!bundle_unpack(&loading->bundle, loading->id, &loading->packed) ||
        !bundle_is_intact(&loading->bundle)) {
        buf_add_text(&loading->problem, "its bundle is damaged, or of a later format");
        return;
    }
    for (int attempt = 0; attempt < ATTEMPTS && !loading->script; attempt++) {
        loading->problem.length = 0;
        loading->script = edition_load(&loading->bundle, loading->loader->limits,
                                       loading->loader->io, &loading->problem);
    }
}

static void destroy(struct job *job)
{
    struct loading *loading = (struct loading *)job;
    if (loading->script)
        script_free(loading->script);
    bundle_free(&loading->bundle);
    buf_free(&loading->packed);
    buf_free(&loading->problem);
    free(loading);
}

static void go_on(struct loader *loader)
{
    loader->coming = NULL;
    if (loader_run(loader))
        loader->on_idle(loader->context);
}

static void fail(struct loader *loader, enum log_level level, const char *why)
{
    struct edition *edition = loader->coming;
    log_event(level, "edition_not_loaded", "game", edition->name, "edition", edition->id, "why",
              why);
    stock_fail(loader->supply->stock, edition,
               clock_ms() + LOSS_LEASES * loader->supply->program->lease_ms);
}

static void on_loaded(void *context, struct job *job, struct ticket unused)
{
    struct loader *loader = context;
    struct loading *loading = (struct loading *)job;
    if (loading->script) {
        log_event(LOG_INFO, "edition_loaded", "game", loader->coming->name, "edition", loading->id);
        stock_fill(loader->supply->stock, loader->coming, loading->bundle, loading->script);
        loading->bundle = (struct bundle){0};
        loading->script = NULL;
    } else {
        fail(loader, LOG_ERROR, buf_text(&loading->problem));
    }
    destroy(job);
    go_on(loader);
}

static void on_fetched(void *context, const redisReply *reply)
{
    struct loader *loader = context;
    if (!reply) {
        loader->coming->state = EDITION_WANTED;
        loader->coming = NULL;
    } else if (reply->type != REDIS_REPLY_STRING) {
        fail(loader, LOG_WARN, redis_is_error(reply, "") ? reply->str : "Redis has lost it");
        go_on(loader);
    } else {
        struct loading *loading = xcalloc(1, sizeof *loading);
        *loading = (struct loading){{run, .destroy = destroy}, .loader = loader};
        memcpy(loading->id, loader->coming->id, BUNDLE_EDITION_SIZE);
        buf_add(&loading->packed, reply->str, reply->len);
        workers_submit(loader->thread, &loading->job, (struct ticket){0});
    }
}

bool loader_run(struct loader *loader)
{
    const struct supply *supply = loader->supply;
    if (loader->coming)
        return false;
    STOCK_FOREACH (edition, supply->stock) {
        if (edition->state != EDITION_WANTED)
            continue;
        if (redis_call(supply->redis, on_fetched, loader, "GET",
                       key_games(supply->program->prefix, "bundle:", edition->id).text)) {
            edition->state = EDITION_COMING;
            loader->coming = edition;
        }
        return false;
    }
    return true;
}

struct loader *loader_new(struct loop *loop, const struct supply *supply,
                          const struct script_limits *limits, const struct script_io *io,
                          loop_fn *on_idle, void *context)
{
    struct loader *loader = xcalloc(1, sizeof *loader);
    *loader = (struct loader){supply, limits, io, .on_idle = on_idle, .context = context};
    loader->thread = workers_start(loop, 1, on_loaded, loader);
    return loader;
}

void loader_free(struct loader *loader)
{
    workers_stop(loader->thread);
    free(loader);
}
