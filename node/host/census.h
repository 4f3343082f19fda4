/* How many rooms of each game there are, kept up as they change so that none need be visited. */
#pragma once

#include "node/room/room.h"

#include <bsd/sys/queue.h>

/* A zeroed one is empty. It has a row for each game that has a room, and no other memory. */
LIST_HEAD(census, census_row);

struct census_row {
    char name[GAME_NAME_SIZE];
    int64_t lobby, playing;
    LIST_ENTRY(census_row) next;
};

/* Where one room is counted. A zeroed one is counted nowhere. */
struct census_place {
    struct census_row *row;
    bool playing;
};

/* Counts a room as it now is. `status` is NULL if it is not here, or no longer. */
void census_follow(struct census *census, struct census_place *place,
                   const struct room_status *status);
