/*
 * The editions that a node has or wants, which rooms borrow as a `struct shelf`. Any thread may
 * borrow; only the loop's may call the rest, or touch an edition.
 */
#pragma once

#include "common/bundle.h"
#include "node/script/script.h"

#include <bsd/sys/queue.h>
#include <pthread.h>

enum edition_state {
    EDITION_WANTED,
    EDITION_COMING, /* it is being fetched or loaded */
    EDITION_READY,
    EDITION_FAILED, /* Redis lacks it, or it does not load */
};

struct edition {
    char name[BUNDLE_NAME_SIZE], id[BUNDLE_EDITION_SIZE];
    enum edition_state state;
    struct bundle bundle; /* once it is READY; kept in case Redis loses it */
    struct script *script;
    int64_t listed_ms;    /* when the catalogue was last known to have it */
    bool has_failed;      /* now or before: it is tried again at each change of the catalogue */
    bool listed, is_lost; /* Redis lists it; and lacks its bundle */

    /* Under the stock's lock: */
    struct playable playable; /* zeroed until it is READY */
    bool is_current, is_staged;
    int64_t awaited_until_ms; /* the shelf is behind on its game until then; 0 once READY */
    int64_t borrows;
    bool was_borrowed;
    TAILQ_ENTRY(edition) next;
};

struct stock {
    struct shelf shelf;
    pthread_mutex_t lock;
    TAILQ_HEAD(, edition) editions;
    int64_t fresh_until_ms;
};

#define STOCK_FOREACH(edition, stock)                                                              \
    for (struct edition * (edition) = TAILQ_FIRST(&(stock)->editions), *following;                 \
         (edition) && (following = TAILQ_NEXT(edition, next), 1); (edition) = following)

void stock_open(struct stock *stock);
/* Nothing may be borrowed. */
void stock_close(struct stock *stock);

/* NULL if there is none. */
struct edition *stock_find(struct stock *stock, const char *id);
/* The stock owns the result, which is WANTED. */
struct edition *stock_add(struct stock *stock, const char *name, const char *id);
/* Makes it READY. Takes over `bundle` and `script`. */
void stock_fill(struct stock *stock, struct edition *edition, struct bundle bundle,
                struct script *script);
/* Makes it FAILED. Its players wait a little longer, in case another node stores it again. */
void stock_fail(struct stock *stock, struct edition *edition, int64_t awaited_until_ms);
/* Frees it, unless it is borrowed. True if it did. */
bool stock_drop(struct stock *stock, struct edition *edition);

/* Sets every edition's `is_current` and `is_staged` at one stroke, by calling `mark` on each. */
void stock_mark(struct stock *stock, void (*mark)(void *context, struct edition *edition),
                void *context);
/* After this time, the shelf is behind on every game. */
void stock_trust_until(struct stock *stock, int64_t until_ms);

/* Whether it has been borrowed at any time since this was last asked. */
bool stock_take_use(struct stock *stock, struct edition *edition);
