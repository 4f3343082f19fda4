#include "common/io/log.h"

#include "common/jw.h"

#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static struct {
    const char *role, *id;
    enum log_level level;
    int64_t dropped;
} logger = {.level = LOG_OFF};

void log_start(const char *role, const char *id, enum log_level level)
{
    logger.role = role;
    logger.id = id;
    logger.level = level;
}

static void write_time(struct buf *line)
{
    struct timespec now;
    struct tm utc;
    char text[40];
    clock_gettime(CLOCK_REALTIME, &now);
    size_t length = strftime(text, sizeof text, "%FT%T", gmtime_r(&now.tv_sec, &utc));
    snprintf(text + length, sizeof text - length, ".%03dZ", (int)(now.tv_nsec / 1000000));
    jw_string(line, "time", text);
}

/* Never blocks: if standard error is full the line is dropped, and a later one gives the count. */
static bool write_line(const struct buf *line)
{
    struct pollfd sink = {.fd = STDERR_FILENO, .events = POLLOUT};
    return poll(&sink, 1, 0) == 1 && write(STDERR_FILENO, line->data, line->length) > 0;
}

void log_fields(enum log_level level, const char *const *event_then_pairs)
{
    static const char *const names[] = {"debug", "info", "warn", "error"};
    if (level < logger.level || level >= LOG_OFF)
        return;

    struct buf line = {0};
    jw_object(&line, NULL);
    write_time(&line);
    jw_string(&line, "level", names[level]);
    jw_string(&line, logger.role, logger.id);
    jw_string(&line, "event", event_then_pairs[0]);
    for (const char *const *pair = event_then_pairs + 1; *pair; pair += 2)
        jw_string(&line, pair[0], pair[1]);
    if (logger.dropped)
        jw_int(&line, "lines_dropped", logger.dropped);
    jw_object_end(&line);
    buf_add_byte(&line, '\n');
    logger.dropped = write_line(&line) ? 0 : logger.dropped + 1;
    buf_free(&line);
}
