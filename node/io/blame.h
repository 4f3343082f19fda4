/* Tells Redis that a room crashed or hung this node, by running `parlor-node --blame ...`. */
#pragma once

#include "common/code.h"

#define BLAME_CRASHED "crashed"
#define BLAME_HUNG "hung"
#define BLAME_CLEARED "cleared" /* takes back a BLAME_HUNG */

/* Waits for the other process, which tries Redis for up to 20 s. Safe in a signal handler. */
void blame_report(const char *node_id, struct code room, const char *verdict);

/* If the arguments are those that blame_report passes, does its work and exits. */
void blame_run_if_asked(int argc, char **argv);
