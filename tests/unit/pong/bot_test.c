/* The bots, in seeded matches against each other. */
#include "node/games/pong/bot.h"
#include "node/games/pong/match.h"
#include "tests/support/test.h"

#include <stdlib.h>

enum { MATCHES = 200 };

/* Whether the first of the two wins. Adds the match's hits to `hits`. */
static bool play(const enum bot_level *levels, struct rng *rng, int *hits)
{
    int y[2] = {PADDLE_HOME, PADDLE_HOME}, score[2] = {0};
    while (score[0] < WINNING_SCORE && score[1] < WINNING_SCORE) {
        int points = score[0] + score[1], end = points % 2;
        for (struct flight flight = pong_flight_serve(y[end], points);; ++*hits) {
            end = !end;
            int aim = pong_bot_aim(levels[end], flight, y[end], y[!end], rng);
            assert_in_range(aim, PADDLE_TOP, PADDLE_BOTTOM);
            assert_true(abs(aim - y[end]) <= pong_flight_duration_ms(flight) * PADDLE_SPEED / 1000);
            y[end] = aim;
            if (!pong_flight_hits(flight, aim))
                break;
            flight = pong_flight_return(flight, aim);
        }
        score[!end]++;
    }
    return score[0] > score[1];
}

static int wins(enum bot_level first, enum bot_level second)
{
    struct rng rng = {1};
    int won = 0, hits = 0;
    for (int match = 0; match < MATCHES; match++)
        won += play((enum bot_level[]){first, second}, &rng, &hits);
    print_message("level %d won %d of %d against level %d, with %d hits a match\n", first, won,
                  MATCHES, second, hits / MATCHES);
    return won;
}

static void each_level_beats_the_one_below(void **unused)
{
    assert_true(wins(BOT_MEDIUM, BOT_EASY) > MATCHES * 8 / 10);
    assert_true(wins(BOT_HARD, BOT_MEDIUM) > MATCHES * 8 / 10);
}

static void every_level_can_be_beaten_and_neither_end_is_favoured(void **unused)
{
    for (enum bot_level level = BOT_EASY; level <= BOT_HARD; level++)
        assert_in_range(wins(level, level), MATCHES * 4 / 10, MATCHES * 6 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_beats_the_one_below),
        cmocka_unit_test(every_level_can_be_beaten_and_neither_end_is_favoured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
