/*
 * A game whose rules are in Lua, as one more `struct game`. Like any game it does no I/O: it is
 * handed its files, a clock to measure its budget by, and somewhere to report faults.
 */
#pragma once

#include "node/room/room.h"

struct script;

/* One .lua file of a game. `path` is within its folder, as in "game.lua" or "lib/deck.lua". */
struct script_file {
    const char *path, *text;
    size_t length;
};

struct script_limits {
    int64_t time_ms;      /* of processor time, for one call into the rules */
    int64_t memory_bytes; /* that one call may use */
    int64_t state_bytes;  /* of one room's stored state */
    bool shows_faults;    /* a fault's text goes to players too, which is for an author's eyes */
    /* For trying a game with no players: */
    bool reports_all;   /* no fault is left out of the reports, however often it comes */
    bool bot_plays_all; /* `bot` moves for people too */
};

/* Fills a struct script_limits. */
extern const struct setting script_settings[];

/* Any thread may call these. */
struct script_io {
    void *context;
    int64_t (*cpu_us)(void *context); /* used by the calling thread */
    /* `problem` is "FILE:LINE: what went wrong", and may quote a player. */
    void (*report)(void *context, const char *game, const char *room, const char *problem);
};

/* Copies all that it is given. On failure returns NULL, and appends "FILE:LINE: problem". */
struct script *script_load(const char *name, const char *edition, const struct script_file *files,
                           size_t count, const struct script_limits *limits,
                           const struct script_io *io, struct buf *problem);
/* No room may be using it. */
void script_free(struct script *script);

/* The script owns it. */
const struct playable *script_playable(const struct script *script);

/*
 * Writes, as members of an open JSON object: "title", "players":{"min","max"}, "options" as they
 * were declared, "bots", "quick_match", "late_joins", and the arrays "commands", "lobby_commands"
 * and "moves" of names.
 */
void script_describe(const struct script *script, struct buf *out);
