/* Changes made straight in Redis, for rooms that no node can act on. They work while it is full. */
#pragma once

#include "node/ctl/ctl.h"

/*
 * Deletes the room, takes it out of every list, and leaves a tombstone whose epoch fences any
 * owner. Returns the text of the lease that it replaced, which the caller owns, or NULL if there
 * was no open room.
 */
json_t *repair_close(struct ctl *ctl, struct code code);

/* Releases a room that is set aside, with its attempts and faults forgotten. False, with nothing
 * changed, unless its lease is still `lease`. */
bool repair_restore(struct ctl *ctl, struct code code, const char *lease);

/* Lists the room among those that nodes take up unasked. */
void repair_list_unattended(struct ctl *ctl, struct code code);
