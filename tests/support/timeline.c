#include "tests/support/timeline.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>

void timeline_note(struct timeline *timeline, const char *format, ...)
{
    char text[256];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    buf_printf(&timeline->lines, "%" PRId64 " %s\n", timeline->now_ms, text);
}

void timeline_check(struct timeline *timeline, const char *const *expected, const char *file,
                    int line)
{
    struct buf wanted = {0};
    for (; *expected && **expected; expected++)
        buf_printf(&wanted, "%s\n", *expected);
    bool same = strcmp(buf_text(&wanted), buf_text(&timeline->lines)) == 0;
    if (!same)
        fprintf(stderr, "expected:\n%sfound:\n%s", wanted.data, timeline->lines.data);
    buf_free(&wanted);
    timeline_skip(timeline);
    if (!same)
        _fail(file, line);
}

void timeline_skip(struct timeline *timeline)
{
    buf_free(&timeline->lines);
}
