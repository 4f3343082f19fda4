/*
 * One call of one of a script's functions. It changes nothing: what it asked for is gathered in its
 * `effects`, for the caller to carry out or drop.
 */
#pragma once

#include "node/script/attempt.h"
#include "node/script/loaded.h"
#include "node/script/play.h"

/* The least delay that a call can set when no person prompted it, so that no room spins. */
enum { UNPROMPTED_DELAY_MS = 50 };

struct effects {
    struct buf state; /* a literal: its replacement or patch. Empty if it has not changed. */
    struct timer_change {
        const char *name; /* the script owns it */
        int64_t due_ms;   /* or NEVER */
    } timers[SCRIPT_TIMERS_MAX];
    int timer_count;
    struct buf events; /* each is an int for whom, then its kind and its JSON as C strings */
    int event_count;
    int collected_from[SCRIPT_PLAYERS_MAX], collected_count;
    int64_t collected_by_ms;
    struct buf result; /* a literal. Empty unless the game is to end. */
    int winner;
};

struct call {
    struct script *script;
    const struct play *play; /* NULL in the lobby */
    struct table *table;     /* NULL in a view */
    const char *group;       /* as "commands", or NULL for a member of the game's own table */
    const char *name;
    int player;
    const json_t *message;
    bool is_unprompted;
    int64_t time_us; /* optional: less than the usual budget */
    /* Runs with the script's function on the stack, and calls it. */
    void (*body)(lua_State *lua, struct call *call);

    /* What came of it. */
    struct attempt attempt;
    struct effects effects;
    const char *refusal; /* lasts until this thread's next call */
    struct buf answer;   /* the body's own */
    int64_t spent_us;
    int prints;
    json_t *parsed; /* for room_api.c */
};

/* False if it was a fault, which has been reported and is in `attempt.problem`. */
bool call_run(struct call *call);
/* Makes a fault of a call that has run. */
__attribute__((format(printf, 2, 3))) void call_fail(struct call *call, const char *format, ...);
void call_free(struct call *call);

/* The code of its room, or "" if `call` is NULL. */
const char *call_room(const struct call *call);
