#include "node/ctl/game/test_file.h"

#include "common/io/file.h"
#include "node/ctl/game/scene.h"
#include "node/ctl/terminal.h"

struct reader {
    const char *path, *title;
    int number;         /* of the line, from 1 */
    bool begun, failed; /* the current test */
    struct scene scene;
    struct test_totals *totals;
};

static void fail_test(struct reader *reader, const char *problem)
{
    terminal_printf("FAILED %s\n%s:%d: %s\n", reader->title, reader->path, reader->number, problem);
    reader->begun = reader->failed = true;
    reader->totals->failed++;
}

static void end_test(struct reader *reader)
{
    if (reader->begun && !reader->failed && !reader->scene.rehearsal)
        fail_test(reader, "the test ends here, and nobody has joined");
    if (reader->begun && !reader->failed) {
        terminal_printf("ok     %s\n", reader->title);
        reader->totals->passed++;
    }
    reader->begun = reader->failed = false;
    scene_clear(&reader->scene);
}

static void play_line(struct reader *reader, char *text)
{
    text += strspn(text, " \t");
    for (size_t end = strlen(text); end && strchr(" \t", text[end - 1]);)
        text[--end] = '\0';
    if (strncmp(text, "test", 4) == 0 && strchr(" \t", text[4])) {
        end_test(reader);
        reader->title = text[4] ? text + 4 + strspn(text + 4, " \t") : reader->path;
        reader->begun = true;
        return;
    }
    if (reader->failed)
        return;
    struct line line;
    if (!line_parse(text, &line, &reader->scene.problem) ||
        (line.verb && !scene_play(&reader->scene, &line)))
        fail_test(reader, buf_text(&reader->scene.problem));
    reader->begun |= line.verb != NULL;
    json_decref(line.object);
}

static void play_text(struct reader *reader, char *text)
{
    static const char byte_order_mark[] = "\uFEFF";
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    for (reader->number = 0; *text;) {
        char *line = text, *end = text + strcspn(text, "\r\n");
        text = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
        *end = '\0';
        reader->number++;
        play_line(reader, line);
    }
    reader->number += !reader->number;
}

void test_file_play(struct tryout *tryout, const char *path, struct test_totals *totals)
{
    struct reader reader = {path, path, 1, .scene = {.tryout = tryout}, .totals = totals};
    struct buf bytes = {0};
    int error = file_read(path, &bytes);
    json_t *utf8 = json_stringn(buf_text(&bytes), bytes.length);
    if (error)
        fail_test(&reader, strerror(error));
    else if (!utf8 || strlen(bytes.data) != bytes.length)
        fail_test(&reader, "this is not UTF-8 text; save it again as UTF-8");
    else
        play_text(&reader, bytes.data);
    if (!reader.begun)
        fail_test(&reader, "the file has no test in it");
    end_test(&reader);
    json_decref(utf8);
    buf_free(&bytes);
}
