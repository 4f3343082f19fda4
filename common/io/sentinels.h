/*
 * Asks every sentinel of the URL which server is the master. Where they disagree, those with the
 * highest configuration epoch are believed, as they are among sentinels themselves.
 */
#pragma once

#include "common/io/loop.h"
#include "common/io/program.h"

struct sentinels;

struct sentinels_handler {
    /* One has answered, so sentinels_choose and sentinels_disown may have more to say. */
    void (*on_answer)(void *context);
    void (*on_failure)(void *context, const struct address *sentinel, const char *why);
};

/* Borrows `loop`, `program` and `handler`. */
struct sentinels *sentinels_new(struct loop *loop, const struct program *program,
                                const struct sentinels_handler *handler, void *context);
void sentinels_free(struct sentinels *sentinels);

/* Call all the time, since a master that has been replaced may go on taking writes for a while.
 * A sentinel that has owed an answer for `patience_ms` fails. */
void sentinels_ask(struct sentinels *sentinels, int64_t patience_ms);

/* The master, or NULL if none is known yet. If sentinels that are equally believed name several,
 * calls give each in turn. It is valid until the loop runs on. */
const struct address *sentinels_choose(struct sentinels *sentinels);

/* Whether sentinels_choose would now give only other servers than this. */
bool sentinels_disown(const struct sentinels *sentinels, const struct address *server);
