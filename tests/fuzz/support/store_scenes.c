/* Plays scenes and writes what their rooms store, as seeds for the target `stored`. */
#include "common/io/file.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/scene.h"

#include <stdio.h>
#include <stdlib.h>

enum { ENTRIES_A_SEED = 3 };

static void write_seed(const char *folder, const char *scene, int number, const struct buf *log)
{
    struct buf path = {0};
    buf_printf(&path, "%s/%s-%d", folder, basename(scene), number);
    FILE *file = fopen(buf_text(&path), "w");
    if (!file || fwrite(log->data, 1, log->length, file) != log->length || fclose(file) != 0) {
        perror(path.data);
        exit(1);
    }
    buf_free(&path);
}

/* A seed is a snapshot and the entries after it. A line that stored more than one entry, of which
 * the stage keeps only the last, ends the seed early. */
static void store_scene(const char *folder, const char *scene, const char *text)
{
    struct stage *stage = stage_new(fuzz_rules());
    struct buf log = {0};
    int seeds = 0, entries = 0;
    while (*text) {
        const char *line = text;
        text = strchrnul(line, '\n');
        text += *text == '\n';
        int64_t v = room_status(stage->room).v;
        scene_play_line(stage, line, text - line);
        if (room_status(stage->room).v == v)
            continue;

        const struct buf *entry = &stage->output.entry;
        bool follows = log.length && entry->length && room_status(stage->room).v == v + 1;
        if (follows) {
            buf_add(&log, entry->data, entry->length);
            buf_add_byte(&log, '\n');
            write_seed(folder, scene, seeds, &log);
        }
        if (!follows || ++entries == ENTRIES_A_SEED) {
            log.length = entries = 0;
            room_save(stage->room, &log);
            buf_add_byte(&log, '\n');
            write_seed(folder, scene, ++seeds, &log);
        }
    }
    buf_free(&log);
    stage_free(stage);
}

int main(int argc, char **argv)
{
    for (int i = 2; i < argc; i++) {
        struct buf text = {0};
        int error = file_read(argv[i], &text);
        if (error)
            fprintf(stderr, "%s: %s\n", argv[i], strerror(error));
        else
            store_scene(argv[1], argv[i], buf_text(&text));
        buf_free(&text);
        if (error)
            return 1;
    }
    return 0;
}
