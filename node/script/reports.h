/* Keeps a faulty or talkative script from flooding the log. A zeroed one is ready. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { REPORTS_BURST = 100, REPORT_COST_US = 10000, REPORTS_PLACES = 64 };

struct reports {
    int64_t owed_us, last_us;
    struct reports_place {
        uint64_t hash, count;
    } places[REPORTS_PLACES];
};

/* Allows REPORTS_BURST lines, and then one for each REPORT_COST_US by which the clock moves. */
bool reports_allow(struct reports *reports, int64_t now_us);

/* Counts a fault at the "FILE:LINE:" that `problem` begins with. True for that room's 1st, 2nd,
 * 4th, 8th... there. */
bool reports_is_news(struct reports *reports, const char *room, const char *problem);
