#include "tests/support/scripted.h"

#include "common/mem.h"

#include <stdlib.h>
#include <time.h>

enum { TICK_US = 5 };

static int64_t cpu_us(void *context)
{
    struct scripted *scripted = context;
    if (scripted->tick_us)
        return scripted->clock_us += scripted->tick_us;
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void report(void *context, const char *game, const char *room, const char *problem)
{
    buf_printf(&((struct scripted *)context)->reports, "%s %s\n", room, problem);
}

static char *unset(const char *name)
{
    return NULL;
}

struct script_limits scripted_limits(void)
{
    struct script_limits limits = {0};
    assert_true(settings_read(script_settings, &limits, unset, NULL));
    limits.shows_faults = true;
    return limits;
}

static struct scripted *load(const char *edition, const struct script_file *files, size_t count,
                             struct script_limits limits, int64_t tick_us)
{
    struct scripted *scripted = xcalloc(1, sizeof *scripted);
    scripted->tick_us = tick_us;
    struct script_io io = {.context = scripted, .cpu_us = cpu_us, .report = report};
    scripted->script = script_load("game", edition, files, count, &limits, &io, &scripted->reports);
    scripted->rules =
        (struct rules){.grace_ms = 90000, .lobby_idle_ms = 600000, .watchers_max = 100};
    if (scripted->script)
        scripted->rules.games[scripted->rules.game_count++] = *script_playable(scripted->script);
    return scripted;
}

struct scripted *scripted_load(const struct script_file *files, size_t count,
                               struct script_limits limits, int64_t tick_us)
{
    return load("one", files, count, limits, tick_us);
}

struct scripted *scripted_new(const char *source)
{
    return scripted_edition("one", source);
}

struct scripted *scripted_edition(const char *edition, const char *source)
{
    struct script_file file = {"game.lua", source, strlen(source)};
    struct scripted *scripted = load(edition, &file, 1, scripted_limits(), TICK_US);
    if (!scripted->script)
        fail_msg("%s", buf_text(&scripted->reports));
    return scripted;
}

void scripted_free(struct scripted *scripted)
{
    script_free(scripted->script);
    buf_free(&scripted->reports);
    free(scripted);
}

struct stage *scripted_start(struct scripted *scripted, int count)
{
    struct stage *stage = stage_new(&scripted->rules);
    stage_start(stage, "game", count, NULL);
    return stage;
}
