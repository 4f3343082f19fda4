/*
 * What a node reads from Redis. The input is a snapshot and then entries, one a line. A room that
 * loads must survive being adopted: shown to its players, left to its deadlines, and stored again.
 */
#include "tests/fuzz/support/fuzz.h"

#include "common/field.h"
#include "tests/support/test.h"

enum { DEADLINES = 4, PLAYERS_MAX = 8, WATCHER = 1000, JOB_ROUNDS = 8 };

static const struct code code = {"K7M2QX"};

struct adopter {
    struct room *room;
    int64_t now_ms;
    struct output output;
};

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return fuzz_mutate_json(data, size, capacity, seed);
}

static void check_sent(const struct output *output)
{
    struct lines lines = lines_of((const uint8_t *)output->text.data, output->text.length);
    while (lines_next(&lines)) {
        json_t *message = json_loadb(lines.text, lines.length, 0, NULL);
        assert(field_text(message, "t"));
        json_decref(message);
    }
}

/* Takes over the input's message. Runs the first job that each step gives, for a few rounds. */
static void step(struct adopter *adopter, struct input input)
{
    struct output *output = &adopter->output;
    for (int round = 0;; round++) {
        input.now_ms = adopter->now_ms;
        room_step(adopter->room, &input, output);
        json_decref((json_t *)input.message);
        check_sent(output);

        bool again = output->job_count && round < JOB_ROUNDS;
        for (int i = again; i < output->job_count; i++)
            output->jobs[i]->destroy(output->jobs[i]);
        if (!again)
            return;
        input = (struct input){.kind = INPUT_JOB, .job = output->jobs[0]};
        input.job->run(input.job);
    }
}

static void say(struct adopter *adopter, uint64_t client_id, const char *message)
{
    step(adopter,
         (struct input){INPUT_MESSAGE, .client_id = client_id, .message = json_of("%s", message)});
}

static void enter(struct adopter *adopter, uint64_t client_id, const json_t *player,
                  const char *message)
{
    uint8_t hash[TOKEN_HASH_SIZE] = {0};
    field_unhex(field_text(player, "token_hash"), hash, sizeof hash);
    step(adopter, (struct input){INPUT_ENTER, .client_id = client_id, .token_hash = hash,
                                 .message = json_of("%s", message)});
}

static void adopt(struct room *room, const json_t *players)
{
    struct adopter adopter = {.room = room, .now_ms = room_status(room).stored_ms};
    step(&adopter, (struct input){.kind = INPUT_RECOVER});
    enter(&adopter, WATCHER, NULL, "{'t':'watch'}");
    for (size_t i = 0; i < json_array_size(players) && i < PLAYERS_MAX; i++)
        enter(&adopter, WATCHER + 1 + i, json_array_get(players, i), "{'t':'resume'}");
    step(&adopter, (struct input){.kind = INPUT_GIVE_UP});
    say(&adopter, WATCHER + 1, "{'t':'history'}");

    for (int i = 0; i < DEADLINES && room_status(room).deadline_ms <= FIELD_INT_MAX; i++) {
        if (room_status(room).deadline_ms > adopter.now_ms)
            adopter.now_ms = room_status(room).deadline_ms;
        step(&adopter, (struct input){.kind = INPUT_TIME});
        if (i == DEADLINES / 2)
            say(&adopter, WATCHER + 1, "{'t':'leave','seq':1000000}");
    }
    output_free(&adopter.output);
}

static void describe(const struct room *room)
{
    const struct game *game = room_status(room).game;
    struct buf text = {0};
    if (game->describe && room_game_state(room))
        game->describe(room_game_state(room), &text);
    buf_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct lines lines = lines_of(data, size);
    struct room *room =
        lines_next(&lines) ? room_load(fuzz_rules(), code, lines.text, lines.length) : NULL;
    bool good = room;
    while (good && lines_next(&lines))
        good = room_replay(room, lines.text, lines.length);

    if (good) {
        struct buf saved = {0};
        room_save(room, &saved);
        json_t *snapshot = json_loadb(saved.data, saved.length, 0, NULL);
        assert(snapshot);
        describe(room);
        adopt(room, json_object_get(snapshot, "players"));
        room_save(room, &saved);
        json_decref(snapshot);
        buf_free(&saved);
    }
    room_free(room);
    return 0;
}
