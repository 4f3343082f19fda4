#include "node/shelf/keeper.h"

#include "common/minmax.h"
#include "node/shelf/catalogue.h"
#include "node/shelf/edition.h"

#include <stdlib.h>

enum { RUNS_PER_ROOM_TTL = 4 };

static void restore_next(struct keeper *keeper);

static void on_restored(void *context, const redisReply *reply)
{
    struct keeper *keeper = context;
    keeper->busy = false;
    if (reply)
        restore_next(keeper);
}

/* One at a time, since rooms share the connection. */
static void restore_next(struct keeper *keeper)
{
    const struct supply *supply = keeper->supply;
    STOCK_FOREACH (edition, supply->stock) {
        if (!edition->is_lost)
            continue;
        edition->is_lost = false;
        struct buf about = {0};
        edition_describe(&edition->bundle, edition->script, &about);
        log_event(LOG_WARN, "edition_restored", "game", edition->name, "edition", edition->id);
        keeper->busy = catalogue_ask(
            supply->redis, supply->program->prefix, on_restored, keeper,
            (const char *[]){"restore", edition->id, buf_text(&about), NULL}, &edition->bundle);
        buf_free(&about);
        return;
    }
}

static void on_kept(void *context, const redisReply *reply)
{
    struct keeper *keeper = context;
    keeper->busy = false;
    if (redis_is_error(reply, ""))
        log_event(LOG_WARN, "catalogue_refused", "why", reply->str);
    if (!reply || reply->elements != 3)
        return;
    const redisReply *lost = reply->element[2];
    for (size_t i = 0; i < lost->elements; i++) {
        struct edition *edition = stock_find(keeper->supply->stock, lost->element[i]->str);
        if (edition && edition->state == EDITION_READY)
            edition->is_lost = true;
    }
    restore_next(keeper);
}

static void drop_if_expired(const struct supply *supply, struct edition *edition)
{
    struct edition was = *edition;
    if (!edition->listed && !edition->is_current && edition->state != EDITION_COMING &&
        clock_ms() - edition->listed_ms > LOSS_LEASES * supply->program->lease_ms &&
        stock_drop(supply->stock, edition))
        log_event(LOG_INFO, "edition_dropped", "game", was.name, "edition", was.id);
}

static bool is_due(const struct keeper *keeper)
{
    const struct supply *supply = keeper->supply;
    return !keeper->busy && clock_ms() >= keeper->due_ms &&
           (json_object_size(supply->games) || !TAILQ_EMPTY(&supply->stock->editions));
}

void keeper_run(struct keeper *keeper)
{
    const struct supply *supply = keeper->supply;
    if (!is_due(keeper))
        return;
    json_int_t life_ms = catalogue_life_ms(supply->program, keeper->room_ttl_ms);
    json_t *uses = json_object();
    STOCK_FOREACH (edition, supply->stock) {
        if (stock_take_use(supply->stock, edition))
            json_object_set_new(uses, edition->id,
                                json_pack("{s:s, s:I}", "name", edition->name, "life", life_ms));
        else
            drop_if_expired(supply, edition);
    }
    json_t *request = json_pack("{s:O, s:o}", "games", supply->games, "uses", uses);
    char *text = json_dumps(request, JSON_COMPACT);
    keeper->busy = catalogue_ask(supply->redis, supply->program->prefix, on_kept, keeper,
                                 (const char *[]){"keep", text, NULL}, NULL);
    keeper->due_ms =
        clock_ms() + min_of(supply->program->lease_ms, keeper->room_ttl_ms / RUNS_PER_ROOM_TTL);
    free(text);
    json_decref(request);
}

void keeper_hurry(struct keeper *keeper)
{
    keeper->due_ms = 0;
}
