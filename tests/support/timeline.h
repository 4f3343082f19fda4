/* What happened in a test and when, a line an event, to compare with what should have. */
#pragma once

#include "common/buf.h"
#include "tests/support/test.h"

struct timeline {
    int64_t now_ms;
    struct buf lines; /* since the last comparison */
};

/* Adds "NOW TEXT". */
__attribute__((format(printf, 2, 3))) void timeline_note(struct timeline *timeline,
                                                         const char *format, ...);

/* Fails unless these are the lines since the last call. With none, give "". */
#define assert_timeline(timeline, ...)                                                             \
    timeline_check(timeline, (const char *[]){__VA_ARGS__, NULL}, __FILE__, __LINE__)

void timeline_check(struct timeline *timeline, const char *const *expected, const char *file,
                    int line);
void timeline_skip(struct timeline *timeline);
