/* Word chain on lists that are held in memory. The tests of the room play it too. */
#pragma once

#include "common/mem.h"
#include "node/games/wordchain/assets.h"
#include "tests/support/stage.h"

#include <stdlib.h>

extern const struct game wordchain_game;

enum { LIMIT_MS = 30000, GRACE_MS = 90000, IDLE_MS = 600000, WATCHERS_MAX = 3 };

/* The best openings are "ngôn ngữ" and "cat". Nothing answers "pháp sư", "luật lệ" or "six". */
#define SMALL_VI                                                                                         \
    "ngôn ngữ\nngữ pháp\nngữ âm\nngữ nghĩa\nngữ điệu\nngữ văn\n"                     \
    "pháp luật\npháp lý\npháp sư\nluật pháp\nluật lệ\nlý luận văn học\nhọc văn\n" \
    "âm điệu\nđiệu hoà\nhoà bình\nbình hoà\nnghĩa lý\nvăn học\nvăn tục\ntục văn\n"
#define SMALL_EN "cat\ntree\ntiger\ntown\ntaxis\negg\nring\nnose\nsix\ngrace\ncafé\n"

struct lists {
    struct game_files files;
    struct buf vi;
    const char *en;
};

static inline bool read_from_memory(const struct game_files *files, const char *name,
                                    bool installed, struct buf *bytes, struct buf *problem)
{
    const struct lists *lists = (const struct lists *)files;
    if (strcmp(name, "vi.txt") == 0)
        buf_add(bytes, lists->vi.data, lists->vi.length);
    else if (strcmp(name, "en.txt") == 0)
        buf_add_text(bytes, lists->en);
    else
        buf_add_text(bytes, "văn tục\n"); /* the block lists */
    return true;
}

/* NULL if a list is refused. The caller releases the result. */
static inline struct wordchain_assets *assets_from(const char *vi, size_t length, const char *en,
                                                   struct buf *problem)
{
    struct lists lists = {{read_from_memory}, {(char *)vi, length, length}, en};
    struct wordchain_config config = {{"vi.txt", "en.txt"}, LIMIT_MS};
    return wordchain_prepare(&config, &lists.files, problem);
}

/* The caller frees them with stage_rules_free. */
static inline struct rules *rules_from(const char *vi)
{
    struct buf problem = {0};
    struct rules *rules = xcalloc(1, sizeof *rules);
    *rules = (struct rules){
        .games = {{&wordchain_game, assets_from(vi, strlen(vi), SMALL_EN, &problem)}},
        .game_count = 1,
        .grace_ms = GRACE_MS,
        .lobby_idle_ms = IDLE_MS,
        .watchers_max = WATCHERS_MAX,
    };
    assert_string_equal(buf_text(&problem), "");
    buf_free(&problem);
    return rules;
}

/* cmocka's set-up and teardown for a test whose state is a stage on the small lists. */
static inline int open_stage(void **state)
{
    *state = stage_new(rules_from(SMALL_VI));
    return 0;
}

static inline int close_stage(void **state)
{
    struct stage *stage = *state;
    struct rules *rules = (struct rules *)stage->rules;
    stage_free(stage);
    stage_rules_free(rules);
    return 0;
}

#define stage_test(test) cmocka_unit_test_setup_teardown(test, open_stage, close_stage)

static inline json_t *seen(const struct stage *stage, int client, const char *path)
{
    return at(stage_view(stage, client), path);
}

/* Plays on the turn that the client last saw. Returns the refusal, or "ok". */
static inline const char *play(struct stage *stage, int client, const char *word)
{
    const char *refusal = stage_send(stage, client, "{'t':'play','turn':%lld,'word':'%s'}",
                                     json_integer_value(seen(stage, client, "state.turn")), word);
    return refusal ? refusal : "ok";
}

#define assert_plays(stage, client, word) assert_string_equal(play(stage, client, word), "ok")

/* Seats clients 1 to `count` as P1, P2..., with one seat to spare. */
static inline void gather(struct stage *stage, int count)
{
    assert_null(stage_enter(stage, 1,
                            "{'t':'create','game':'wordchain','name':'P1','options':{'seats':%d}}",
                            count + 1));
    for (int client = 2; client <= count; client++)
        assert_null(stage_enter(stage, client, "{'t':'join','name':'P%d'}", client));
}

static inline void start(struct stage *stage, int count)
{
    gather(stage, count);
    for (int client = 2; client <= count; client++)
        assert_null(stage_send(stage, client, "{'t':'ready','ready':true}"));
    assert_null(stage_send(stage, 1, "{'t':'start'}"));
}
