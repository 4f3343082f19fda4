/*
 * The game that the simulation plays, made for faults to show in. Two players take turns to `move`
 * before a deadline, and either may `note` at any time, which nothing but its `seq` stops from
 * applying twice. Every fact is mixed into a digest, so two histories that differ never look alike.
 */
#pragma once

#include "node/room/game.h"

struct ledger {
    int64_t players[2], last_note[2];
    int64_t turn, deadline_ms, digest;
    int64_t late;    /* the player who ran out of time */
    int64_t doubled; /* how many notes were applied again */
};

/* The command "poison" sets this, in place of crashing the process. */
extern bool ledger_crashed;

extern const struct game ledger_game;
