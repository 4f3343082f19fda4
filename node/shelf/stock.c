#include "node/shelf/stock.h"

#include "common/io/loop.h"
#include "common/mem.h"
#include "common/minmax.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static struct stock *lock(struct shelf *shelf)
{
    struct stock *stock = CONTAINER_OF(shelf, struct stock, shelf);
    pthread_mutex_lock(&stock->lock);
    return stock;
}

static void unlock(struct stock *stock)
{
    pthread_mutex_unlock(&stock->lock);
}

static const struct playable *borrow(struct shelf *shelf, const char *name, const char *id)
{
    struct stock *stock = lock(shelf);
    const struct playable *found = NULL;
    STOCK_FOREACH (edition, stock) {
        if (edition->playable.game && (id ? strcmp(edition->id, id) == 0 : edition->is_current) &&
            strcmp(edition->name, name) == 0) {
            edition->borrows++;
            edition->was_borrowed = true;
            found = &edition->playable;
            break;
        }
    }
    unlock(stock);
    return found;
}

static void give_back(struct shelf *shelf, const struct playable *playable)
{
    struct stock *stock = lock(shelf);
    struct edition *edition = CONTAINER_OF(playable, struct edition, playable);
    assert(edition->borrows > 0);
    edition->borrows--;
    unlock(stock);
}

/* A first deploy holds players up until it is published, or one node would make a room that the
 * next then refuses. */
static bool is_behind(struct shelf *shelf, const char *name)
{
    struct stock *stock = lock(shelf);
    int64_t now_ms = clock_ms();
    bool behind = now_ms >= stock->fresh_until_ms, has_current = false, has_staged = false;
    STOCK_FOREACH (edition, stock) {
        if (strcmp(edition->name, name) != 0)
            continue;
        behind |= !edition->is_staged && now_ms < edition->awaited_until_ms;
        has_current |= edition->is_current;
        has_staged |= edition->is_staged;
    }
    unlock(stock);
    return behind || (has_staged && !has_current);
}

void stock_open(struct stock *stock)
{
    *stock = (struct stock){
        .shelf = {.borrow = borrow, .give_back = give_back, .is_behind = is_behind},
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    TAILQ_INIT(&stock->editions);
}

void stock_close(struct stock *stock)
{
    STOCK_FOREACH (edition, stock) {
        bool dropped = stock_drop(stock, edition);
        assert(dropped);
    }
}

struct edition *stock_find(struct stock *stock, const char *id)
{
    STOCK_FOREACH (edition, stock)
        if (strcmp(edition->id, id) == 0)
            return edition;
    return NULL;
}

struct edition *stock_add(struct stock *stock, const char *name, const char *id)
{
    struct edition *edition = xcalloc(1, sizeof *edition);
    snprintf(edition->name, sizeof edition->name, "%s", name);
    snprintf(edition->id, sizeof edition->id, "%s", id);
    edition->awaited_until_ms = NEVER;
    lock(&stock->shelf);
    TAILQ_INSERT_TAIL(&stock->editions, edition, next);
    unlock(stock);
    return edition;
}

void stock_fill(struct stock *stock, struct edition *edition, struct bundle bundle,
                struct script *script)
{
    edition->state = EDITION_READY;
    edition->bundle = bundle;
    edition->script = script;
    lock(&stock->shelf);
    edition->playable = *script_playable(script);
    edition->awaited_until_ms = 0;
    unlock(stock);
}

void stock_fail(struct stock *stock, struct edition *edition, int64_t awaited_until_ms)
{
    edition->state = EDITION_FAILED;
    edition->has_failed = true;
    lock(&stock->shelf);
    edition->awaited_until_ms = min_of(edition->awaited_until_ms, awaited_until_ms);
    unlock(stock);
}

bool stock_drop(struct stock *stock, struct edition *edition)
{
    lock(&stock->shelf);
    bool is_idle = !edition->borrows;
    if (is_idle)
        TAILQ_REMOVE(&stock->editions, edition, next);
    unlock(stock);
    if (!is_idle)
        return false;
    if (edition->script)
        script_free(edition->script);
    bundle_free(&edition->bundle);
    free(edition);
    return true;
}

void stock_mark(struct stock *stock, void (*mark)(void *context, struct edition *edition),
                void *context)
{
    lock(&stock->shelf);
    STOCK_FOREACH (edition, stock)
        mark(context, edition);
    unlock(stock);
}

void stock_trust_until(struct stock *stock, int64_t until_ms)
{
    lock(&stock->shelf);
    stock->fresh_until_ms = until_ms;
    unlock(stock);
}

bool stock_take_use(struct stock *stock, struct edition *edition)
{
    lock(&stock->shelf);
    bool used = edition->was_borrowed;
    edition->was_borrowed = edition->borrows;
    unlock(stock);
    return used;
}
