/*
 * Bots are asked a pause after each call that succeeds, in turn, until one sends a command or all
 * have been asked. A bot that faults or is refused has not moved, so nothing asks it again until
 * someone else does something.
 */
#pragma once

#include "node/script/play.h"

/* Asks them, now that their time has come. Once `time_us` is used, the rest wait a moment. */
void bots_ask(const struct play *play, struct table *table, int64_t time_us);
