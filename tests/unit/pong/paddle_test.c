/* Following a paddle: an honest one is always believed, and no other gets any further. */
#include "common/rng.h"
#include "node/games/pong/paddle.h"
#include "node/games/pong/physics.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <sys/param.h>

static void an_honest_paddle_is_believed_however_its_messages_bunch_up(void **unused)
{
    struct rng rng = {1};
    struct paddle paddle = {.y = PADDLE_HOME};
    int y = PADDLE_HOME;
    int64_t sent_ms = 0, arrived_ms = 0;
    for (int message = 0; message < 100000; message++) {
        int gap_ms = 5 * (1 + (int)rng_below(&rng, 20));
        int full_speed = gap_ms * PADDLE_SPEED / 1000;
        y = clamp(y + (rng_below(&rng, 2) ? full_speed : -full_speed), PADDLE_TOP, PADDLE_BOTTOM);
        sent_ms += gap_ms;
        int64_t delay_ms = rng_below(&rng, LATENCY_MS + 1);
        arrived_ms = MAX(arrived_ms, sent_ms + delay_ms);

        /* It would pass as a report, judged as of the time that it was sent. */
        assert_true(pong_paddle_reaches(&paddle, y, sent_ms));
        pong_paddle_follow(&paddle, y, arrived_ms);
        assert_int_equal(paddle.y, y);
    }
}

static void no_pattern_of_messages_beats_the_speed_limit(void **unused)
{
    struct rng rng = {2};
    for (int run = 0; run < 500; run++) {
        struct paddle paddle = {.y = PADDLE_HOME};
        const int64_t began_ms = 60000;
        pong_paddle_follow(&paddle, PADDLE_HOME, began_ms);
        int travelled = 0;
        for (int64_t now_ms = began_ms; now_ms < began_ms + 500; now_ms += rng_below(&rng, 8)) {
            int before = paddle.y;
            int wish = run % 2 ? before + 1 : (int)rng_below(&rng, FIELD_HEIGHT);
            pong_paddle_follow(&paddle, wish, now_ms);
            travelled += abs(paddle.y - before);
            assert_true(travelled <= (now_ms - began_ms + LATENCY_MS) * PADDLE_SPEED / 1000);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_honest_paddle_is_believed_however_its_messages_bunch_up),
        cmocka_unit_test(no_pattern_of_messages_beats_the_speed_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
