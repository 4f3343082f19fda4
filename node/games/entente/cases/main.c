/* entente-cases: runs a file of adjudicator test cases. */
#include "common/io/file.h"
#include "node/games/entente/cases/reader.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_BAD_INPUT = 2 };

static const char usage[] =
    "Usage: entente-cases FILE\n"
    "Runs the adjudicator test cases in FILE (- for standard input), and names those that fail.\n"
    "Exits with 0 if all pass, 1 if any fails, and 2 if the file cannot be read.\n";

struct tally {
    int passed, failed;
};

static void run(const struct test_case *test, struct tally *tally)
{
    struct buf differences = {0};
    if (case_run(test, &differences)) {
        tally->passed++;
    } else {
        tally->failed++;
        printf("FAILED %s (line %d)\n%s", test->name, test->line, buf_text(&differences));
    }
    buf_free(&differences);
}

static void remark(const char *path, struct case_reader *reader, bool fatal)
{
    if (reader->remark.length)
        fprintf(stderr, "%s:%d: %s: %s\n", path, reader->line, fatal ? "error" : "warning",
                buf_text(&reader->remark));
}

/* False, having said why, if the text is not a file of cases. */
static bool run_all(const char *path, char *text, struct tally *tally)
{
    struct case_reader reader = {0};
    bool good = true;
    while (good && *text) {
        char *line = text, *end = text + strcspn(text, "\r\n");
        text = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
        *end = '\0';
        enum case_progress progress = case_read_line(&reader, line);
        good = progress != CASE_BAD;
        remark(path, &reader, !good);
        if (progress == CASE_COMPLETE)
            run(&reader.current, tally);
    }
    if (good) {
        good = case_read_end(&reader);
        remark(path, &reader, true);
    }
    buf_free(&reader.remark);
    return good;
}

/* Returns NULL, or what is wrong. */
static const char *read_cases(const char *path, struct buf *text)
{
    int error = file_read(strcmp(path, "-") == 0 ? NULL : path, text);
    if (strlen(buf_text(text)) < text->length)
        return "this is not UTF-8 text; if it is UTF-16, save it again as UTF-8";
    return error ? strerror(error) : NULL;
}

int main(int argc, char **argv)
{
    bool help = argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0);
    if (help || argc != 2) {
        fputs(usage, help ? stdout : stderr);
        return help ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    }
    struct buf text = {0};
    struct tally tally = {0};
    const char *problem = read_cases(argv[1], &text);
    buf_add_byte(&text, '\0');
    bool good = !problem && run_all(argv[1], text.data, &tally);
    buf_free(&text);

    if (good && tally.passed + tally.failed == 0)
        problem = "it holds no CASE";
    if (problem)
        fprintf(stderr, "%s: error: %s\n", argv[1], problem);
    if (problem || !good)
        return EXIT_BAD_INPUT;
    printf("%d passed, %d failed\n", tally.passed, tally.failed);
    return tally.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
