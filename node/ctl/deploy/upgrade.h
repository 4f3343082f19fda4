/* `deploy --running`. */
#pragma once

#include "node/ctl/ctl.h"

/* Moves each running game of this name to the current edition, and prints how that went. False if
 * any stays where it was. */
bool upgrade_rooms(struct ctl *ctl, const char *name);
