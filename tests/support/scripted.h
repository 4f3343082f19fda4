/* Scripted games on the stage. */
#pragma once

#include "node/script/script.h"
#include "tests/support/stage.h"

struct scripted {
    struct script *script; /* named "game"; NULL if it did not load */
    struct rules rules;
    struct buf reports; /* a line "ROOM PROBLEM" for each, or why it did not load */
    /* How far the script's clock moves each time that it is read, so that a budget is a count of
     * work on any machine. With 0, it is the thread's real clock. */
    int64_t tick_us, clock_us;
};

/* The default limits, with faults shown. */
struct script_limits scripted_limits(void);

/* The caller frees each with scripted_free, after its stages. */
struct scripted *scripted_load(const struct script_file *files, size_t count,
                               struct script_limits limits, int64_t tick_us);
/* From the text of game.lua. These fail the test if that does not load. */
struct scripted *scripted_new(const char *source);
struct scripted *scripted_edition(const char *edition, const char *source);
void scripted_free(struct scripted *scripted);

/* A stage on which a game of `count` people has been started. */
struct stage *scripted_start(struct scripted *scripted, int count);
