#include "node/ctl/game/tryout.h"

#include "common/jw.h"
#include "common/mem.h"
#include "node/ctl/terminal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* A node's defaults. */
enum { GRACE_MS = 90000, LOBBY_IDLE_MS = 600000 };

static int64_t cpu_us(void *context)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * INT64_C(1000000) + now.tv_nsec / 1000;
}

/* Whether a report goes on with these words after its "FILE:LINE: ". */
static bool says(const char *report, const char *words)
{
    const char *rest = strstr(report, ": ");
    return rest && strncmp(rest + 2, words, strlen(words)) == 0;
}

static void report(void *context, const char *game, const char *room, const char *problem)
{
    struct tryout *tryout = context;
    bool is_test = tryout->purpose == TRYOUT_TEST;
    if (says(problem, "print:")) {
        if (is_test)
            terminal_printf("%s\n", problem);
        return;
    }
    struct buf *first = !is_test && says(problem, "bot sent ") ? &tryout->refused : &tryout->fault;
    if (!first->length)
        buf_add_text(first, problem);
}

void tryout_blame(struct tryout *tryout, const char *format, ...)
{
    char text[256];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    if (!tryout->fault.length)
        buf_printf(&tryout->fault, "game.lua:1: %s", text);
}

static const struct playable *borrow(struct shelf *shelf, const char *name, const char *edition)
{
    return script_playable(CONTAINER_OF(shelf, struct tryout, shelf)->script);
}

static void give_back(struct shelf *shelf, const struct playable *playable)
{
}

static bool knows(struct shelf *shelf, const char *name)
{
    return true;
}

static json_t *describe(const struct script *script)
{
    struct buf text = {0};
    jw_object(&text, NULL);
    script_describe(script, &text);
    jw_object_end(&text);
    json_t *description = json_loadb(text.data, text.length, JSON_ALLOW_NUL, NULL);
    buf_free(&text);
    return description;
}

bool tryout_open(struct tryout *tryout, const struct bundle *bundle, enum tryout_purpose purpose,
                 struct buf *problem)
{
    struct script_limits limits = {0};
    if (!settings_read(script_settings, &limits, getenv, problem))
        return false;
    limits.shows_faults = false;
    limits.reports_all = true;
    limits.bot_plays_all = purpose == TRYOUT_CHECK;

    *tryout = (struct tryout){
        .purpose = purpose,
        .shelf = {borrow, give_back, knows},
        .rules = {.grace_ms = GRACE_MS,
                  .lobby_idle_ms = LOBBY_IDLE_MS,
                  .watchers_max = 1,
                  .shelf = &tryout->shelf},
    };
    struct script_file *files = xcalloc(bundle->count + 1, sizeof *files);
    size_t count = 0;
    for (const struct bundle_file *file = bundle->files; file < bundle->files + bundle->count;
         file++)
        if (!bundle_file_is_page(file))
            files[count++] = (struct script_file){file->path, file->bytes, file->length};
    tryout->script = script_load(bundle->name, bundle->edition, files, count, &limits,
                                 &(struct script_io){tryout, cpu_us, report}, problem);
    free(files);
    if (!tryout->script) {
        buf_free(&tryout->fault);
        return false;
    }
    tryout->game = script_playable(tryout->script)->game;
    tryout->description = describe(tryout->script);
    return true;
}

void tryout_close(struct tryout *tryout)
{
    script_free(tryout->script);
    json_decref(tryout->description);
    buf_free(&tryout->refused);
    buf_free(&tryout->fault);
}
