/* parlorctl game check, and game test. Neither needs Redis. */
#include "node/ctl/commands.h"
#include "common/io/bundle_folder.h"
#include "node/ctl/game/check.h"
#include "node/ctl/game/test_file.h"
#include "node/ctl/terminal.h"

#include <glob.h>
#include <stdio.h>

/* With no "parlorctl:" before it, so that an editor can go to the line. Gives the exit status. */
static int complain(struct buf *problem)
{
    struct buf safe = {0};
    terminal_escape(&safe, problem->data, problem->length, true);
    fprintf(stderr, "%s\n", buf_text(&safe));
    buf_free(&safe);
    buf_free(problem);
    return 1;
}

int game_check_command(struct ctl *ctl, char **arguments)
{
    struct bundle bundle = {0};
    struct buf notes = {0}, problem = {0};
    bool good = bundle_read_folder(arguments[0], &bundle, &problem) &&
                game_check(&bundle, &notes, &problem);
    if (good)
        terminal_printf("%s%s passed the check.\n", buf_text(&notes), bundle.name);
    bundle_free(&bundle);
    buf_free(&notes);
    return good ? 0 : complain(&problem);
}

static void play_files(struct tryout *tryout, const char *folder, const char *pattern,
                       struct test_totals *totals)
{
    struct buf escaped = {0};
    for (; *folder; folder++) {
        if (strchr("\\*?[", *folder))
            buf_add_byte(&escaped, '\\');
        if (folder[0] != '/' || folder[1])
            buf_add_byte(&escaped, *folder);
    }
    buf_add_text(&escaped, pattern);
    glob_t found = {0};
    glob(buf_text(&escaped), 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        test_file_play(tryout, found.gl_pathv[i], totals);
    globfree(&found);
    buf_free(&escaped);
}

int game_test_command(struct ctl *ctl, char **arguments)
{
    const char *folder = arguments[0];
    struct bundle bundle = {0};
    struct tryout tryout;
    struct buf problem = {0};
    bool loaded = bundle_read_folder(folder, &bundle, &problem) &&
                  tryout_open(&tryout, &bundle, TRYOUT_TEST, &problem);
    bundle_free(&bundle);
    if (!loaded)
        return complain(&problem);

    struct test_totals totals = {0};
    play_files(&tryout, folder, "/*.test", &totals);
    play_files(&tryout, folder, "/tests/*.test", &totals);
    tryout_close(&tryout);
    if (!totals.passed && !totals.failed) {
        buf_printf(&problem, "%s has no tests: write them in game.test, or in tests/NAME.test",
                   folder);
        return complain(&problem);
    }
    terminal_printf("%d passed, %d failed\n", totals.passed, totals.failed);
    return totals.failed > 0;
}
