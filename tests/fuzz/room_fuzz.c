/*
 * Clients' messages, to a room of any game. The input is a scene (support/scene.h). The stage
 * checks that all that is sent is JSON, and that all that is stored replays to the same room.
 */
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/scene.h"

enum { LINES_MAX = 100 };

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return fuzz_mutate_json(data, size, capacity, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct stage *stage = stage_new(fuzz_rules());
    stage->skip_checks = true; /* each failover, and the one at the end, compares the two rooms */
    struct lines lines = lines_of(data, size);
    for (int count = 0; count < LINES_MAX && lines_next(&lines); count++)
        scene_play_line(stage, lines.text, lines.length);
    if (room_status(stage->room).game)
        stage_crash(stage);
    stage_free(stage);
    return 0;
}
