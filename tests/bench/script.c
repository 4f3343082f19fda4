/* What a scripted game costs: a move, an idle room, and stopping a runaway. See docs/scripts.md. */
#include "common/mem.h"
#include "tests/support/scripted.h"
#include "tests/unit/script/runaways.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOVES = 20000, WAKINGS = 100, ROOMS = 1000, TRIES = 5 };

/* Each record is stored in about 33 bytes. */
static const char source_format[] =
    "return { players = { min = 2, max = 2 },"
    "start = function() local s = { total = 0, records = {} }"
    "  for i = 1, %d do s.records[i] = { name = 'record ' .. i, score = 0 } end return s end,"
    "view = function(s, player) return { total = s.total, you = player } end,"
    "commands = { add = function(s) s.total = s.total + 1"
    "    local record = s.records[s.total %% #s.records + 1] record.score = record.score + 1 end,"
    "  run = function() %s end } }";

static double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static struct scripted *load(int records, const char *code)
{
    struct buf source = {0};
    buf_printf(&source, source_format, records, code);
    struct script_file file = {"game.lua", source.data, source.length};
    struct scripted *game = scripted_load(&file, 1, scripted_limits(), 0);
    assert_non_null(game->script);
    buf_free(&source);
    return game;
}

/* Steps the room alone, without the stage's replica and checks. Returns the time in ms. */
static double time_command(struct stage *stage, const char *name)
{
    json_t *message = json_of("{'t':'%s','seq':%d}", name, (int)++stage->clients[1].seq);
    struct input input = {INPUT_MESSAGE, .client_id = stage->clients[1].client_id,
                          .message = message};
    double began_ms = cpu_ms();
    room_step(stage->room, &input, &stage->output);
    double took_ms = cpu_ms() - began_ms;
    json_decref(message);
    return took_ms;
}

static size_t heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static size_t room_bytes(const struct stage *stage, const struct buf *snapshot, bool packed)
{
    static struct room *rooms[ROOMS];
    size_t before = heap_bytes();
    for (int i = 0; i < ROOMS; i++) {
        rooms[i] = room_load(stage->rules, stage->code, snapshot->data, snapshot->length);
        if (packed)
            room_pack(rooms[i]);
    }
    size_t each = (heap_bytes() - before) / ROOMS;
    for (int i = 0; i < ROOMS; i++)
        room_free(rooms[i]);
    return each;
}

static void measure_size(int records)
{
    struct scripted *game = load(records, "");
    struct stage *stage = scripted_start(game, 2);
    struct buf snapshot = {0};
    room_save(stage->room, &snapshot);
    double total_ms = 0;
    for (int i = 0; i < MOVES; i++) {
        total_ms += time_command(stage, "add");
        assert_null(stage->output.refusal);
    }
    size_t entry_bytes = stage->output.entry.length;
    double waking_ms = 0;
    for (int i = 0; i < WAKINGS; i++) {
        room_pack(stage->room);
        waking_ms += time_command(stage, "add");
    }
    printf("%7d %14zu %9.1f %11zu %10zu %10zu %12.1f\n", records, snapshot.length,
           total_ms * 1000 / MOVES, entry_bytes, room_bytes(stage, &snapshot, false),
           room_bytes(stage, &snapshot, true), waking_ms * 1000 / WAKINGS);
    buf_free(&snapshot);
    stage_free(stage);
    scripted_free(game);
}

static void measure_runaway(const struct runaway *runaway)
{
    struct scripted *game = load(1, runaway->code);
    struct stage *stage = scripted_start(game, 2);
    double longest_ms = 0;
    for (int i = 0; i < TRIES; i++) {
        double took_ms = time_command(stage, "run");
        assert_string_equal(stage->output.refusal, "game_error");
        longest_ms = took_ms > longest_ms ? took_ms : longest_ms;
    }
    printf("%-28s %5.1f\n", runaway->name, longest_ms);
    stage_free(stage);
    scripted_free(game);
}

int main(void)
{
    puts("records snapshot bytes us a move entry bytes busy bytes idle bytes us when idle");
    measure_size(1);
    measure_size(30);
    measure_size(3000);
    printf("\nms to stop, the longest of %d\n", TRIES);
    for (size_t i = 0; i < COUNT_OF(runaways); i++)
        measure_runaway(&runaways[i]);
    return 0;
}
