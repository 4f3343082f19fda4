#include "common/io/loop.h"
#include "tests/support/test.h"

struct counter {
    struct loop *loop;
    struct periodic *periodic;
    int calls;
};

static void cancel_on_second_call(void *context)
{
    struct counter *counter = context;
    if (++counter->calls == 2)
        periodic_cancel(counter->periodic);
}

static void stop_on_fifth_call(void *context)
{
    struct counter *counter = context;
    if (++counter->calls == 5)
        loop_stop(counter->loop);
}

static void a_cancelled_periodic_is_never_called_again(void **state)
{
    struct loop *loop = loop_new();
    struct counter from_outside = {0}, from_inside = {0}, left_running = {.loop = loop};
    from_inside.periodic = loop_every(loop, 1, cancel_on_second_call, &from_inside);
    periodic_cancel(loop_every(loop, 1, cancel_on_second_call, &from_outside));
    loop_every(loop, 2, stop_on_fifth_call, &left_running);
    loop_run(loop);
    loop_free(loop);
    assert_int_equal(from_outside.calls, 0);
    assert_int_equal(from_inside.calls, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cancelled_periodic_is_never_called_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
