/* Tells Redis that a room crashed or hung this node, by running `parlor-node --blame ...`. */
#pragma once

#include "common/code.h"

#define BLAME_CRASHED "crashed"
#define BLAME_HUNG "hung" /* for ten leases it may be followed by one of the next two */
#define BLAME_CLEARED "cleared"
#define BLAME_CONFIRMED "confirmed"

/* Waits for the other process, which tries Redis for up to 20 s, and says whether it succeeded.
 * Safe in a signal handler. */
bool blame_report(const char *node_id, struct code room, const char *verdict);

/* If the arguments are those that blame_report passes, does its work and exits. */
void blame_run_if_asked(int argc, char **argv);
