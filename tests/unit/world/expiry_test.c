#include "tests/unit/world/inn.h"

#define DAY_MS INT64_C(86400000)

static bool expires(void)
{
    return room_status(stage->room).expires;
}

/* What a character is told as it logs in again. */
static const char *greeting(int client, const char *name)
{
    knock(client);
    type(client, "%s", name);
    return type(client, PASSWORD);
}

static void a_new_world_expires_until_it_is_kept_and_its_owner_is_told(void **state)
{
    rules->sleep_limit_ms = 90 * DAY_MS;
    open_clearing();
    stage_failover(stage);
    assert_true(expires());
    assert_has(greeting(3, "An"), "nobody enters it for 90 days.");
    assert_lacks(greeting(4, "Bình"), "nobody enters");
    rules->sleep_limit_ms = DAY_MS / 24 + 1;
    assert_has(greeting(5, "An"), "for 1 hour.");

    assert_null(operate(json_of("{'t':'keep'}")));
    stage_failover(stage);
    assert_false(expires());
    assert_lacks(greeting(6, "An"), "nobody enters");
}

static void the_default_world_never_expires(void **state)
{
    rules->sleep_limit_ms = DAY_MS;
    TAVERN_WITH("An");
    assert_false(expires());
}

static void a_world_made_while_none_expired_never_does(void **state)
{
    rules->sleep_limit_ms = 0;
    open_clearing();
    rules->sleep_limit_ms = DAY_MS;
    stage_failover(stage);
    assert_false(expires());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        INN_TEST(a_new_world_expires_until_it_is_kept_and_its_owner_is_told),
        INN_TEST(the_default_world_never_expires),
        INN_TEST(a_world_made_while_none_expired_never_does),
    };
    return cmocka_run_group_tests(tests, inn_open, inn_close);
}
