/* Durations counted in fixed buckets. A zeroed histogram is empty. */
#pragma once

#include <stdint.h>

enum { HISTOGRAM_BOUNDS = 13 };

/* Each bucket's upper bound, inclusive. They are part of the metrics' format. */
extern const int64_t histogram_bounds_us[HISTOGRAM_BOUNDS];

struct histogram {
    int64_t counts[HISTOGRAM_BOUNDS + 1]; /* the last is for what lies beyond every bound */
    int64_t sum_us;
};

void histogram_add(struct histogram *histogram, int64_t duration_us);
