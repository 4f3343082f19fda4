/* A program that lives no longer than this one, however this one ends. */
#pragma once

#include "common/buf.h"
#include "common/io/loop.h"

#include <sys/types.h>

/* Embed it, with the first three set and the rest zeroed. */
struct child {
    const char *name;
    /* Each line of its output and errors, without the newline; then NULL when it has ended. */
    void (*on_line)(void *context, struct child *child, const char *line);
    void *context;

    pid_t pid;
    struct event *output;
    struct buf unread;
};

/*
 * Runs `words`, looking on the PATH. `input` is its standard input, and must fit in a pipe. Each of
 * `settings` is "NAME=VALUE", added to this program's environment. Returns 0 or an errno.
 */
int child_start(struct child *child, struct loop *loop, const char *const *words,
                const char *const *settings, const char *input);

/* Kills it, if it was started, and waits until it has gone. */
void child_kill(struct child *child);
