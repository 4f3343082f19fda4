/*
 * What a world costs its node, with no sockets or Redis: each kind of command, a snapshot, and
 * loading one. Times are this thread's CPU time, so a busy machine disturbs them little.
 *
 *     parlor-world-bench              the table in docs/games/world.md
 *     parlor-world-bench PLACES       prints the world file of that size instead
 */
#include "node/games/world/model/world.h"
#include "tests/support/stage.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

extern const struct game world_game;

enum { PLAYERS = 500, OPERATOR, ROW = 50, ROUNDS = 40, RUNS = 9 };

static double cpu_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}

/* A grid with no edges. Each place has 250 characters of text and an item; 1 in 10 an NPC. */
static json_t *grid_file(int count)
{
    json_t *places = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(
            places,
            json_of(
                "{'id':'p%d','name':'Place %d','description':'%0250d',"
                "'exits':{'north':'p%d','south':'p%d','east':'p%d','west':'p%d'},"
                "'items':[{'name':'a stone','description':'Grey, round and cold.'}],'npcs':[%s]}",
                i, i, i, (i + ROW) % count, (i + count - ROW) % count, (i + 1) % count,
                (i + count - 1) % count,
                i % 10 ? "" : "{'name':'a crow','wanders':true,'greeting':'Caw.'}"));
    json_t *file = json_of("{'format':'parlor-world','version':1,'name':'Grid','start':'p0'}");
    json_object_set_new(file, "places", places);
    return file;
}

/* Steps the room itself: the stage would also replay each entry and parse each delivery. */
static double timed(struct stage *stage, enum input_kind kind, int client, json_t *message)
{
    struct input input = {
        .kind = kind, .client_id = stage->clients[client].client_id, .message = message};
    double began = cpu_us();
    room_step(stage->room, &input, &stage->output);
    room_status(stage->room); /* as the node asks after each step */
    double took = cpu_us() - began;
    assert_null(stage->output.refusal);
    json_decref(message);
    return took;
}

static double type(struct stage *stage, int client, const char *line)
{
    return timed(
        stage, INPUT_MESSAGE, client,
        json_of("{'t':'line','seq':%d,'text':'%s'}", (int)++stage->clients[client].seq, line));
}

static struct stage *fill_tavern(const struct rules *rules)
{
    struct stage *stage = stage_new_at(rules, "TAVERN", 1);
    stage->skip_checks = true;
    for (int client = 1; client <= PLAYERS; client++) {
        stage_enter(stage, client, "{'t':'join','code':'TAVERN','name':'guest'}");
        stage_send(stage, client, "{'t':'line','text':'p%d'}", client);
        for (int twice = 0; twice < 2; twice++)
            stage_send(stage, client, "{'t':'line','text':'password'}");
        stage_input(stage, INPUT_OPERATE, OPERATOR,
                    json_of("{'t':'builder','name':'p%d'}", client));
        stage_clear(stage);
    }
    return stage;
}

/* Spreads groups of that many players evenly over the world. */
static void gather(struct stage *stage, int places, int group)
{
    for (int client = 1; client <= PLAYERS; client++) {
        char line[32];
        snprintf(line, sizeof line, "goto p%d",
                 (client - 1) / group * (places / (PLAYERS / group)));
        type(stage, client, line);
    }
}

/* The median over rounds of the mean, when each player types `there` and then `back`. */
static void report_command(struct stage *stage, const char *title, const char *there,
                           const char *back)
{
    double rounds[ROUNDS] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        for (int client = 1; client <= PLAYERS; client++) {
            rounds[round] += type(stage, client, there);
            rounds[round] += type(stage, client, back);
        }
    }
    printf("  %-34s %8.1f us\n", title, median(rounds, ROUNDS) / (2 * PLAYERS));
}

static void report_storage(struct stage *stage)
{
    double saves[RUNS], loads[RUNS];
    size_t bytes = 0;
    for (int run = 0; run < RUNS; run++) {
        struct buf snapshot = {0};
        double began = cpu_us();
        room_save(stage->room, &snapshot);
        saves[run] = cpu_us() - began;
        struct room *room = room_load(stage->rules, stage->code, snapshot.data, snapshot.length);
        loads[run] = cpu_us() - began - saves[run];
        assert_non_null(room);
        room_free(room);
        bytes = snapshot.length;
        buf_free(&snapshot);
    }
    printf("  %-34s %8.1f MB\n", "snapshot", bytes / 1e6);
    printf("  %-34s %8.1f ms\n", "writing it", median(saves, RUNS) / 1000);
    printf("  %-34s %8.1f ms\n", "loading it", median(loads, RUNS) / 1000);
}

static void report(const struct rules *rules, int places)
{
    struct stage *stage = fill_tavern(rules);
    printf("%d places, %d players\n", places, PLAYERS);
    json_t *import = json_pack("{s:s, s:o}", "t", "import", "world", grid_file(places));
    printf("  %-34s %8.1f ms\n", "import", timed(stage, INPUT_OPERATE, OPERATOR, import) / 1000);

    gather(stage, places, 5);
    report_command(stage, "walk, 4 witnesses", "north", "south");
    report_command(stage, "get or drop, 4 witnesses", "get stone", "drop stone");
    report_command(stage, "say, 4 witnesses", "say hello", "say goodbye");
    report_storage(stage);
    gather(stage, places, 50);
    report_command(stage, "say, 49 witnesses", "say hello", "say goodbye");
    gather(stage, places, PLAYERS);
    report_command(stage, "say, 499 witnesses", "say hello", "say goodbye");
    stage_free(stage);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        long places = strtol(argv[1], NULL, 10);
        if (places < ROW || places > BUILT_MAX) {
            fprintf(stderr, "usage: parlor-world-bench [PLACES, from %d to %d]\n", ROW, BUILT_MAX);
            return 2;
        }
        json_t *file = grid_file((int)places);
        int failed = json_dumpf(file, stdout, JSON_COMPACT);
        json_decref(file);
        return failed != 0;
    }
    if (sodium_init() < 0)
        return 1;
    struct rules *rules =
        stage_rules(&world_game, (const char *[]){"PARLOR_PASSWORD_MEMORY=8", NULL});
    report(rules, 1000);
    report(rules, 10000);
    stage_rules_free(rules);
    return 0;
}
