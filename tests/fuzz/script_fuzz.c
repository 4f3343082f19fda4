/*
 * From a message, through gullible.lua, to what is stored. The input is a scene (support/scene.h),
 * and the stage checks that each entry replays to the live room. A line that begins with ( is
 * instead a stored patch, perhaps damaged, which is replayed into both rooms.
 */
#include "common/jw.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/scene.h"
#include "tests/support/scripted.h"

#include <stdlib.h>

enum { LINES_MAX = 60 };

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return fuzz_mutate_json(data, size, capacity, seed);
}

static struct scripted *gullible(void)
{
    static struct scripted *game;
    if (!game) {
        char *source = text_of_file(SOURCE_DIR "/tests/fuzz/gullible.lua");
        game = scripted_new(source);
        free(source);
    }
    game->reports.length = 0;
    return game;
}

static bool replay_patch(struct stage *stage, const struct lines *lines)
{
    struct buf entry = {0};
    buf_printf(&entry, "[%lld,[\"set\"", (long long)room_status(stage->room).stored_ms);
    jw_string_n(&entry, NULL, lines->text, lines->length);
    buf_add_text(&entry, "]]");
    bool fits = room_replay(stage->room, entry.data, entry.length) &&
                room_replay(stage->replica, entry.data, entry.length);
    buf_free(&entry);
    return fits;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct stage *stage = stage_new(&gullible()->rules);
    struct lines lines = lines_of(data, size);
    bool is_whole = true;
    for (int count = 0; is_whole && count < LINES_MAX && lines_next(&lines); count++) {
        if (lines.length && lines.text[0] == '(' && room_status(stage->room).playing)
            is_whole = replay_patch(stage, &lines);
        else
            scene_play_line(stage, lines.text, lines.length);
    }
    if (is_whole && room_status(stage->room).game)
        stage_crash(stage);
    stage_free(stage);
    return 0;
}
