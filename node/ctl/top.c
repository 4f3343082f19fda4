/* parlorctl top. Into a pipe, it prints one report after another. */
#include "common/mem.h"
#include "common/metrics/report.h"
#include "node/ctl/commands.h"
#include "node/ctl/grid.h"
#include "node/ctl/overview.h"
#include "node/ctl/terminal.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum { TREND_SECONDS = 50, RATE_SECONDS = 3 };

struct top {
    struct ctl *ctl;
    bool on_screen;
};

static double rate_at(const json_t *history, size_t index, enum metric_id id)
{
    const json_t *to = json_array_get(history, index);
    const json_t *from = json_array_get(history, index > RATE_SECONDS ? index - RATE_SECONDS : 0);
    double ms = json_number_value(json_object_get(to, "at_ms")) -
                json_number_value(json_object_get(from, "at_ms"));
    double rise = (double)(sample_get(to, id) - sample_get(from, id));
    return ms > 0 && rise > 0 ? rise * 1000 / ms : 0;
}

static double value_at(const json_t *history, size_t index, enum metric_id id)
{
    return metrics[id].kind == METRIC_GAUGE ? (double)sample_get(json_array_get(history, index), id)
                                            : rate_at(history, index, id);
}

static void add_trend(struct grid *grid, const json_t *history, enum metric_id id)
{
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    size_t count = json_array_size(history);
    double most = 1, latest = 0;
    for (size_t i = 0; i < count; i++) {
        latest = value_at(history, i, id);
        most = latest > most ? latest : most;
    }
    bool is_rate = metrics[id].kind != METRIC_GAUGE;
    buf_printf(&grid->cells, "%s%s\t%7.*f\t", metrics[id].field, is_rate ? "/s" : "", is_rate,
               latest);
    for (size_t i = 0; i < count; i++)
        buf_add_text(&grid->cells, bars[(int)(value_at(history, i, id) / most * 7)]);
    buf_add_byte(&grid->cells, '\n');
}

static void write_frame(struct buf *out, json_t *report)
{
    static const enum metric_id trends[] = {METRIC_SOCKETS, METRIC_ROOMS, METRIC_COMMANDS,
                                            METRIC_REFUSALS, METRIC_ADOPTIONS};
    if (!report) {
        buf_add_text(out, "Redis does not answer. Trying again.\n");
        return;
    }
    struct grid grid = {0};
    for (size_t i = 0; i < COUNT_OF(trends); i++)
        add_trend(&grid, json_object_get(report, "history"), trends[i]);
    grid_write(&grid, out);
    buf_add_byte(out, '\n');
    overview_write_processes(out, report);
    overview_write_totals(out, report);
}

/* Draws over the last frame, with as many lines as fit. */
static void draw(const char *line)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    for (int row = 1; *line && (row <= size.ws_row || !size.ws_row); row++) {
        size_t length = strcspn(line, "\n");
        printf("\033[%dH\033[K", row);
        terminal_print(line, length);
        line += length + 1;
    }
    fputs("\033[J", stdout);
    fflush(stdout);
}

static void on_report(void *context, json_t *report)
{
    struct top *top = context;
    struct buf frame = {0};
    write_frame(&frame, report);
    if (top->on_screen)
        draw(buf_text(&frame));
    else
        terminal_printf("%s\n", buf_text(&frame));
    buf_free(&frame);
}

static void refresh(void *context)
{
    struct top *top = context;
    report_read(top->ctl->redis, top->ctl->program.prefix, TREND_SECONDS, on_report, top);
}

static void on_signal(void *ctl)
{
    ctl_resume(ctl);
}

static void on_key(evutil_socket_t fd, short what, void *ctl)
{
    char key;
    if (read(fd, &key, 1) != 1 || key == 'q')
        ctl_resume(ctl);
}

int top_command(struct ctl *ctl, char **arguments)
{
    struct top top = {ctl, isatty(STDOUT_FILENO)};
    ctl_redis(ctl);

    struct termios cooked;
    bool has_keys = top.on_screen && tcgetattr(STDIN_FILENO, &cooked) == 0;
    struct event *keys =
        event_new(loop_base(ctl->loop), STDIN_FILENO, EV_READ | EV_PERSIST, on_key, ctl);
    if (has_keys) {
        struct termios raw = cooked;
        raw.c_lflag &= ~(ICANON | ECHO);
        tcsetattr(STDIN_FILENO, TCSANOW, &raw);
        event_add(keys, NULL);
    }
    if (top.on_screen) {
        log_start("ctl", ctl->program.id, LOG_OFF);
        fputs("\033[?1049h\033[?25l\033[?7l", stdout); /* other screen, no cursor, no wrapping */
    }

    loop_on_stop(ctl->loop, on_signal, ctl);
    struct periodic *refresher = loop_every(ctl->loop, 1000, refresh, &top);
    ctl_expect(ctl);
    refresh(&top);
    ctl_wait(ctl);
    periodic_cancel(refresher);
    redis_free(ctl->redis); /* now, since a reading under way will still draw */
    ctl->redis = NULL;

    if (top.on_screen)
        fputs("\033[?7h\033[?25h\033[?1049l", stdout);
    if (has_keys)
        tcsetattr(STDIN_FILENO, TCSANOW, &cooked);
    event_free(keys);
    return 0;
}
