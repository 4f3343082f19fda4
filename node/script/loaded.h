/* A loaded script, as this folder sees it. */
#pragma once

#include "common/mem.h"
#include "node/script/attempt.h"
#include "node/script/draft_pool.h"
#include "node/script/memo.h"
#include "node/script/reports.h"
#include "node/script/workbench.h"

#include <pthread.h>

enum {
    SCRIPT_PLAYERS_MAX = 64,
    SCRIPT_TIMERS_MAX = 64,
    SCRIPT_NAME_BYTES_MAX = 32,  /* of a command, a timer or an option */
    SHOWN_BYTES_MAX = 256 << 10, /* of a view, a result, or one call's events */
};

/* The views that one step asks for share a budget: see views.c. */
struct showing {
    uint64_t stamp;
    int players[SCRIPT_PLAYERS_MAX], player_count;
    int64_t spent_us;
    char place[PLACE_SIZE]; /* where the last view spent it */
    bool has_watchers_view;
    struct buf watchers_view;
    struct memo memo;
};

struct script {
    /* These do not change once it is loaded. */
    struct game game;
    struct playable playable;
    struct script_limits limits;
    char *name, *edition;
    json_t *description; /* from definition_read */
    struct command *commands;
    bool has_left, has_migrate;
    int rules; /* a reference to what game.lua returned */

    pthread_mutex_t lock; /* for all that follows. It is recursive. */
    lua_State *lua;
    struct budget budget;
    struct draft_pool *drafts;
    struct workbench bench;
    struct call *call; /* the one under way, or NULL while loading */
    struct reports faults, prints;
    struct showing showing;
};

static inline struct script *script_of(lua_State *lua)
{
    return CONTAINER_OF(budget_of(lua), struct script, budget);
}
