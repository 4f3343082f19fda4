/* What a claim that has won hands to a runner. */
#pragma once

#include "node/store/store.h"

/* Whoever holds it owns the room and the transcript. */
struct won_room {
    struct code code;
    struct room *room;
    int64_t epoch;
    struct lease_terms terms; /* as the claim wrote them */
    struct buf transcript;    /* what its log holds */
    int64_t touch_within_ms;
};
