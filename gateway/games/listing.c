#include "gateway/games/listing.h"

#include "common/bundle.h"
#include "common/field.h"
#include "common/jw.h"
#include "common/mem.h"

#include <stdio.h>
#include <stdlib.h>

static const char script[] = {
#include "listing.lua.inc"
    0};

struct caller {
    listing_fn *done;
    void *context;
};

struct listing {
    struct redis *redis;
    const char *prefix;
    char revision[24];
    json_t *editions;  /* by name */
    struct buf abouts; /* with commas between */
    struct buf due,
        next; /* the callers of the read in flight, and those who came too late for it */
    bool is_fresh;
};

static void take_rows(struct listing *listing, const redisReply *rows)
{
    json_object_clear(listing->editions);
    listing->abouts.length = 0;
    for (size_t i = 0; i < rows->elements; i++) {
        redisReply *const *row = rows->element[i]->element;
        if (!edition_is_valid(row[1]->str))
            continue;
        json_object_set_new(listing->editions, row[0]->str, json_string(row[1]->str));
        if (row[2]->len)
            buf_printf(&listing->abouts, "%s%s", listing->abouts.length ? "," : "", row[2]->str);
    }
}

static void read_for_next(struct listing *listing);

static void on_read(void *context, const redisReply *reply)
{
    struct listing *listing = context;
    listing->is_fresh = reply && reply->elements;
    if (reply && reply->elements == 2) {
        snprintf(listing->revision, sizeof listing->revision, "%s", reply->element[0]->str);
        take_rows(listing, reply->element[1]);
    }
    const struct caller *callers = (const struct caller *)listing->due.data;
    for (size_t i = 0; i < listing->due.length / sizeof *callers; i++)
        callers[i].done(callers[i].context);
    buf_free(&listing->due);
    if (listing->next.length)
        read_for_next(listing);
}

static void read_for_next(struct listing *listing)
{
    listing->due = listing->next;
    listing->next = (struct buf){0};
    if (!redis_call(listing->redis, on_read, listing, "EVAL", script, "2",
                    key_games(listing->prefix, "revision", "").text,
                    key_games(listing->prefix, "games", "").text, listing->revision,
                    key_games(listing->prefix, "about:", "").text))
        on_read(listing, NULL);
}

void listing_refresh(struct listing *listing, listing_fn *done, void *context)
{
    buf_add(&listing->next, &(struct caller){done, context}, sizeof(struct caller));
    if (!listing->due.length)
        read_for_next(listing);
}

bool listing_is_fresh(const struct listing *listing)
{
    return listing->is_fresh;
}

const char *listing_edition(const struct listing *listing, const char *name)
{
    return field_text(listing->editions, name);
}

void listing_write(const struct listing *listing, struct buf *out)
{
    jw_raw(out, NULL, listing->abouts.data, listing->abouts.length);
}

struct listing *listing_new(struct redis *redis, const char *prefix)
{
    struct listing *listing = xcalloc(1, sizeof *listing);
    *listing = (struct listing){redis, prefix, .editions = json_object()};
    return listing;
}

void listing_free(struct listing *listing)
{
    json_decref(listing->editions);
    buf_free(&listing->abouts);
    free(listing);
}
