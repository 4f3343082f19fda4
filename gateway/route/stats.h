/* What a router counts. */
#pragma once

#include "common/tally.h"

struct router_stats {
    /* As things stand: */
    int64_t recovering; /* sessions that have been told so, and have had no view since */
    int64_t links;      /* that are up */
    /* Since the process started: */
    int64_t links_lost, recoveries, cut_offs;
    struct tally refusals; /* made here, and not by a room */
};
