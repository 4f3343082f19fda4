/* What a host counts. Counters only rise, from the start of the process. */
#pragma once

#include "common/histogram.h"
#include "common/tally.h"
#include "node/host/census.h"

struct host_stats {
    int64_t commands; /* messages from clients that are in a room */
    int64_t rooms_created;
    int64_t rooms_closed;
    int64_t adoptions;
    int64_t wakings;    /* of worlds that were asleep */
    int64_t handovers;  /* rooms released for another node to take */
    int64_t rooms_lost; /* found, after a break, to be another node's or gone */
    int64_t set_aside;
    int64_t results; /* that the feed confirmed */
    int64_t fenced_writes;
    int64_t breaks; /* times that the node lost Redis or its lease */

    struct histogram commits; /* from asking Redis to append until it has answered */
    struct tally refusals;
};

/* How things stand. */
struct host_census {
    const struct census *rooms; /* the host owns it */
    int64_t connections;
    int64_t players; /* those connections that hold a seat */
};
