/* The ball, against the vectors that web/src/games/pong/physics.test.ts reads too. */
#include "node/games/pong/paddle.h"
#include "node/games/pong/physics.h"
#include "tests/support/test.h"

static int number(const json_t *object, const char *path)
{
    assert_true(json_is_integer(at(object, path)));
    return (int)json_integer_value(at(object, path));
}

static struct flight flight_of(const json_t *object)
{
    return (struct flight){number(object, "y"), number(object, "rise"), number(object, "speed")};
}

static void assert_flight(struct flight actual, const json_t *expected)
{
    assert_int_equal(actual.y, number(expected, "y"));
    assert_int_equal(actual.rise, number(expected, "rise"));
    assert_int_equal(actual.speed, number(expected, "speed"));
}

static void the_limits_match(void **vectors)
{
    assert_int_equal(FIELD_WIDTH, number(*vectors, "limits.width"));
    assert_int_equal(FIELD_HEIGHT, number(*vectors, "limits.height"));
    assert_int_equal(BALL_SPAN, number(*vectors, "limits.ball_span"));
    assert_int_equal(PADDLE_TOP, number(*vectors, "limits.paddle_top"));
    assert_int_equal(PADDLE_BOTTOM, number(*vectors, "limits.paddle_bottom"));
    assert_int_equal(PADDLE_SPEED, number(*vectors, "limits.paddle_speed"));
}

static void serves_match(void **vectors)
{
    size_t index;
    json_t *row;
    json_array_foreach (at(*vectors, "serves"), index, row)
        assert_flight(pong_flight_serve(number(row, "paddle_y"), number(row, "points")),
                      at(row, "flight"));
    assert_true(index > 0);
}

static void crossings_match(void **vectors)
{
    size_t index;
    json_t *row;
    json_array_foreach (at(*vectors, "crossings"), index, row) {
        struct flight flight = flight_of(row);
        int paddle_y = number(row, "paddle_y");
        assert_int_equal(pong_flight_landing(flight), number(row, "lands"));
        assert_int_equal(pong_flight_duration_ms(flight), number(row, "ms"));
        assert_int_equal(pong_flight_hits(flight, paddle_y), at(row, "back") != NULL);
        if (at(row, "back"))
            assert_flight(pong_flight_return(flight, paddle_y), at(row, "back"));
    }
    assert_true(index > 0);
}

static void every_ball_lands_where_a_paddle_can_meet_it(void **unused)
{
    for (int y = BALL_RADIUS; y <= FIELD_HEIGHT - BALL_RADIUS; y++) {
        for (int offset = -HIT_RANGE; offset <= HIT_RANGE; offset++) {
            struct flight flight = {y, offset * RISE_PER_PIXEL, SPEED_MAX};
            int landing = pong_flight_landing(flight);
            assert_in_range(landing, BALL_RADIUS, FIELD_HEIGHT - BALL_RADIUS);
            assert_true(pong_flight_hits(flight, clamp(landing, PADDLE_TOP, PADDLE_BOTTOM)));
        }
    }
    int fastest_ms = pong_flight_duration_ms((struct flight){.speed = SPEED_MAX});
    assert_true(fastest_ms * PADDLE_SPEED / 1000 >= PADDLE_BOTTOM - PADDLE_TOP);
}

static int load_vectors(void **vectors)
{
    *vectors = json_of_file(SOURCE_DIR "/tests/unit/pong/vectors.json");
    return 0;
}

static int free_vectors(void **vectors)
{
    json_decref(*vectors);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_limits_match),
        cmocka_unit_test(serves_match),
        cmocka_unit_test(crossings_match),
        cmocka_unit_test(every_ball_lands_where_a_paddle_can_meet_it),
    };
    return cmocka_run_group_tests(tests, load_vectors, free_vectors);
}
