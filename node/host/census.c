#include "node/host/census.h"

#include "common/mem.h"

#include <stdio.h>
#include <stdlib.h>

static struct census_row *row_for(struct census *census, const char *name)
{
    struct census_row *row;
    LIST_FOREACH (row, census, next)
        if (strcmp(row->name, name) == 0)
            return row;
    row = xcalloc(1, sizeof *row);
    snprintf(row->name, sizeof row->name, "%s", name);
    LIST_INSERT_HEAD(census, row, next);
    return row;
}

static void count(struct census_place place, int change)
{
    if (place.row)
        *(place.playing ? &place.row->playing : &place.row->lobby) += change;
}

void census_follow(struct census *census, struct census_place *place,
                   const struct room_status *status)
{
    struct census_place was = *place;
    *place = (struct census_place){0}; /* a room never changes its game, so neither its row */
    if (status && status->game && !status->closed)
        *place = (struct census_place){was.row ? was.row : row_for(census, status->game->name),
                                       status->playing};
    count(*place, 1);
    count(was, -1);
    if (was.row && !was.row->lobby && !was.row->playing) {
        LIST_REMOVE(was.row, next);
        free(was.row);
    }
}
