/*
 * What people type in a world: its owner's lines, and after a + her guest's. The stage checks that
 * the log replays to the same state, and whatever they build must export as a file that imports.
 */
#include "tests/fuzz/support/fuzz.h"

#include "common/jw.h"
#include "node/games/world/file/file.h"
#include "tests/support/stage.h"

static void type(struct stage *stage, int client, const char *text, size_t length)
{
    if (!stage->clients[client].inside)
        return;
    struct buf message = {0};
    jw_object(&message, NULL);
    jw_string(&message, "t", "line");
    jw_int(&message, "seq", ++stage->clients[client].seq);
    jw_string_n(&message, "text", text, length);
    jw_object_end(&message);
    const char *refusal =
        stage_send_json(stage, client, json_loadb(message.data, message.length, 0, NULL));
    assert(!refusal);
    buf_free(&message);
}

static void check_export(const struct world *world)
{
    struct buf text = {0}, plan = {0}, problem = {0};
    world_file_write(world, NULL, &text);
    json_t *file = world_file_parse(text.data, text.length, &problem);
    if (!world_file_plan(file, &plan, &problem))
        fail_msg("%s", buf_text(&problem));
    json_decref(file);
    buf_free(&text);
    buf_free(&plan);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct stage *stage = stage_new(fuzz_rules());
    stage->skip_checks = true;
    stage_enter(stage, 1, "{'t':'create','game':'world','name':'-','options':{'map':'empty'}}");
    stage_enter(stage, 2, "{'t':'join','code':'%s','name':'-'}", stage->code.text);
    for (int i = 0; i < 3; i++)
        type(stage, 1, "Annabel", strlen("Annabel")); /* her name, and her password too */

    for (struct lines lines = lines_of(data, size); lines_next(&lines);) {
        bool guest = lines.length && lines.text[0] == '+';
        type(stage, 1 + guest, lines.text + guest, lines.length - guest);
        stage_wait(stage, 5000);
    }
    stage->skip_checks = false;
    stage_failover(stage);
    check_export(room_game_state(stage->room));
    stage_free(stage);
    return 0;
}
