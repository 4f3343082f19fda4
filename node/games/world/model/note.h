/*
 * Notes are changes that format 1 has no fact for, and that a build which lacks them can do
 * without. Each is stored as a `title` fact that begins with a newline, as no title can, and is
 * followed by one that gives the real title. So release 1.0.0 replays both to no effect.
 *
 *     maker CHARACTER TAG     the address that made a character (see common/holding.h)
 *     expires, kept           whether the world is deleted if it is left unused
 */
#pragma once

#include "node/games/world/model/world.h"
#include "node/room/table.h"

void note_maker(const struct world *world, struct table *table, int character, uint32_t tag);
void note_expiry(const struct world *world, struct table *table, bool expires);

static inline bool is_note(const char *title)
{
    return *title == '\n';
}

/* False if it does not fit the world. A note that this build does not know is ignored. */
bool note_apply(struct world *world, const char *note);
