/* A match on a stage, for Pong's tests. Client 1 plays end A, 2 plays end B, and 3 watches. */
#pragma once

#include "node/games/pong/match.h"
#include "node/games/pong/referee.h"
#include "tests/support/stage.h"

enum { A = 1, B = 2, WATCHER = 3 };

extern const struct game pong_game;

#define COURT_TEST(test) cmocka_unit_test_setup_teardown(test, court_open, court_close)

static inline int court_open(void **state)
{
    struct stage *stage = *state = stage_new(stage_rules(&pong_game, NULL));
    stage_start(stage, "pong", 2, NULL);
    assert_null(stage_enter(stage, WATCHER, "{'t':'watch'}"));
    return 0;
}

static inline int court_close(void **state)
{
    struct stage *stage = *state;
    struct rules *rules = (struct rules *)stage->rules;
    stage_free(stage);
    stage_rules_free(rules);
    return 0;
}

/* From A's view. */
static inline json_t *seen(const struct stage *stage, const char *path)
{
    return at(stage_view(stage, A), path);
}

static inline int number(const struct stage *stage, const char *path)
{
    assert_true(json_is_integer(seen(stage, path)));
    return (int)json_integer_value(seen(stage, path));
}

static inline int mover(const struct stage *stage)
{
    return *json_string_value(seen(stage, "state.next.end")) == 'A' ? A : B;
}

/* Waits until so long after the next move is due. */
static inline void wait_for_due(struct stage *stage, int after_ms)
{
    stage_wait(stage, number(stage, "state.next.due") + after_ms - stage->now_ms);
}

static inline void relay(struct stage *stage, int client, int paddle_y)
{
    assert_null(stage_send_json(stage, client, json_of("{'t':'paddle','paddle_y':%d}", paddle_y)));
}

static inline const char *report(struct stage *stage, int client, int paddle_y)
{
    return stage_send(stage, client, "{'t':'bounce','index':%d,'paddle_y':%d}",
                      number(stage, "state.next.index"), paddle_y);
}

/* The mover meets the ball as near the paddle's centre as can be. */
static inline void hit(struct stage *stage)
{
    wait_for_due(stage, 0);
    int paddle_y = clamp(number(stage, "state.ball.lands"), PADDLE_TOP, PADDLE_BOTTOM);
    assert_null(report(stage, mover(stage), paddle_y));
}

static inline void miss(struct stage *stage)
{
    wait_for_due(stage, 0);
    bool high = number(stage, "state.ball.lands") < PADDLE_HOME;
    assert_null(report(stage, mover(stage), high ? PADDLE_BOTTOM : PADDLE_TOP));
}

/* With a paddle at home, the first serve lands at 90. */
static inline void serve(struct stage *stage)
{
    wait_for_due(stage, 0);
    assert_json(seen(stage, "state.last.status"), "'INIT'");
}
