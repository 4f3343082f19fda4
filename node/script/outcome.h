/* Turns a call that has run into facts, events and the rest. */
#pragma once

#include "node/script/call.h"

enum { BOT_PAUSE_MS = 500 };

/* Carries out the effects of a call that was neither a fault nor refused. */
void outcome_apply(const struct call *call);

/* Runs a call that nobody waits on for an answer, and applies it or announces its fault. */
bool outcome_of_notice(struct call *call);

/* Runs a call that may be refused, and returns the refusal, which for a fault is "game_error". */
const char *outcome_refusal(struct call *call);

/* Tells everyone of a call's fault, if faults are shown. */
void outcome_announce_fault(const struct call *call);

/* Ends the game with no winner, and the result {"game_error":true}. */
void outcome_end_in_fault(struct table *table);

/* Whether the game has ended. */
bool outcome_is_final(const struct play *play);

/* Has the bots asked, after a pause, whether they would now move. */
void outcome_wake_bots(const struct play *play, struct table *table);
