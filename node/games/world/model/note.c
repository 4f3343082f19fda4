#include "node/games/world/model/note.h"

#include "node/games/world/model/facts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char MAKER[] = "\nmaker ", EXPIRES[] = "\nexpires", KEPT[] = "\nkept";

static void record(const struct world *world, struct table *table, const char *note)
{
    RECORD(table, FACT_TITLE, note, 0);
    RECORD(table, FACT_TITLE, world->title, 0);
}

void note_maker(const struct world *world, struct table *table, int character, uint32_t tag)
{
    char note[48];
    snprintf(note, sizeof note, "%s%d %" PRIu32, MAKER, character, tag);
    record(world, table, note);
}

void note_expiry(const struct world *world, struct table *table, bool expires)
{
    record(world, table, expires ? EXPIRES : KEPT);
}

static bool apply_maker(struct world *world, const char *numbers)
{
    char *rest;
    struct thing *character = world_thing_of(world, strtoll(numbers, &rest, 10), CHARACTER);
    int64_t tag = strtoll(rest, NULL, 10);
    if (!character || tag < 1 || tag > UINT32_MAX)
        return false;
    world_set_maker(world, character, (uint32_t)tag);
    return true;
}

bool note_apply(struct world *world, const char *note)
{
    if (strncmp(note, MAKER, strlen(MAKER)) == 0)
        return apply_maker(world, note + strlen(MAKER));
    if (strcmp(note, EXPIRES) == 0 || strcmp(note, KEPT) == 0)
        world->expires = strcmp(note, EXPIRES) == 0;
    return true;
}
