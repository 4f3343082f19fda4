/* Settings, and the addresses and URLs in them. */
#include "tests/support/test.h"

#include "common/mem.h"
#include "common/redis_url.h"

struct values {
    int64_t wait_ms, gap_ms, count;
    bool on;
    const char *path;
    struct address listen;
    struct redis_url redis;
};

static const struct setting table[] = {
    {"WAIT", SETTING_DURATION, offsetof(struct values, wait_ms), "30s", "Wait.", 100, 86400000, 0},
    {"GAP", SETTING_DURATION, offsetof(struct values, gap_ms), "1ms", "Gap.", 0, 20, 0},
    {"COUNT", SETTING_NUMBER, offsetof(struct values, count), "5", "Count.", 1, 10, 0},
    {"ON", SETTING_SWITCH, offsetof(struct values, on), "on", "On.", 0, 0, 0},
    {"PATH", SETTING_TEXT, offsetof(struct values, path), NULL, "Path.", 0, 0, 0},
    {"LISTEN", SETTING_ADDRESS, offsetof(struct values, listen), "off", "Listen.", 0, 0, 0},
    {"REDIS", SETTING_CUSTOM, offsetof(struct values, redis), "redis://r", "Redis.", 0, 0,
     redis_url_parse},
    {0},
};

static const char *given_name, *given_value;

static char *look_up(const char *name)
{
    return strcmp(name, given_name) == 0 ? (char *)given_value : NULL;
}

static struct values accepted(const char *name, const char *value)
{
    struct values values = {0};
    struct buf problem = {0};
    given_name = name;
    given_value = value;
    if (!settings_read(table, &values, look_up, &problem))
        fail_msg("%s", buf_text(&problem));
    return values;
}

/* The message, until the next call. */
static const char *refused(const char *name, const char *value)
{
    static struct buf problem;
    problem.length = 0;
    given_name = name;
    given_value = value;
    if (settings_read(table, &(struct values){0}, look_up, &problem))
        fail_msg("%s=%s was accepted", name, value);
    assert_memory_equal(problem.data, name, strlen(name));
    return buf_text(&problem);
}

static void an_empty_value_means_the_default(void **state)
{
    struct values values = accepted("WAIT", "");
    assert_int_equal(values.wait_ms, 30000);
    assert_int_equal(values.count, 5);
    assert_true(values.on);
    assert_null(values.path);
    assert_string_equal(values.listen.host, "");
}

static void a_duration_needs_its_unit(void **state)
{
    assert_int_equal(accepted("WAIT", "100ms").wait_ms, 100);
    assert_int_equal(accepted("WAIT", "10m").wait_ms, 600000);
    assert_int_equal(accepted("WAIT", "24h").wait_ms, 86400000);
    assert_string_equal(refused("WAIT", "30"), "WAIT must be a duration with its unit (ms, s, m, h "
                                               "or d) from 100ms to 24h; it is \"30\"");
    assert_non_null(strstr(refused("GAP", "0"), "from 0ms to 20ms"));
    static const char *const wrong[] = {"99ms", "25h",   "-1s",           "1.5s",
                                        "s",    "1m30s", "999999999999h", "99999999999999999999s"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        refused("WAIT", wrong[i]);
}

static void numbers_and_switches_are_strict(void **state)
{
    assert_int_equal(accepted("COUNT", "10").count, 10);
    refused("COUNT", "0");
    refused("COUNT", "11");
    refused("COUNT", "5x");
    assert_false(accepted("ON", "OFF").on);
    assert_string_equal(refused("ON", "no\x1b\n"), "ON must be on or off; it is \"no\"");
}

static void an_address_is_written_as_it_is_read(void **state)
{
    static const char *const right[] = {"127.0.0.1:0", "[::1]:65535", "node-1.local:80"};
    for (size_t i = 0; i < COUNT_OF(right); i++) {
        struct values values = accepted("LISTEN", right[i]);
        struct buf written = {0};
        address_write(&written, &values.listen);
        assert_string_equal(buf_text(&written), right[i]);
        buf_free(&written);
    }
    static const char *const wrong[] = {"8080", "a:", "a:65536", "::1:80", "[::1:80", "a b:80"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        refused("LISTEN", wrong[i]);
}

static void a_redis_url_has_optional_parts(void **state)
{
    struct redis_url url = accepted("REDIS", "redis://cache/").redis;
    assert_int_equal(url.hosts[0].port, 6379);
    assert_int_equal(url.database, 0);

    url = accepted("REDIS", "redis://an:p%40:s/@s@[::1]:7000/3").redis;
    assert_string_equal(url.user, "an");
    assert_string_equal(url.password, "p@:s/@s");
    assert_string_equal(url.hosts[0].host, "::1");
    assert_int_equal(url.hosts[0].port, 7000);
    assert_int_equal(url.database, 3);

    url = accepted("REDIS", "redis+sentinel://:pw@a,b:1/main/2").redis;
    assert_int_equal(url.host_count, 2);
    assert_int_equal(url.hosts[0].port, 26379);
    assert_string_equal(url.master, "main");
    assert_int_equal(url.database, 2);
}

static void a_bad_redis_url_is_refused_without_showing_the_password(void **state)
{
    static const char *const wrong[] = {
        "http://:sesame@a",    "redis+cluster://:sesame@a/2", "redis://:sesame@",
        "redis://:sesame@a,b", "redis://:sesame@a/x",         "redis://:sesame%@a",
        "redis://:sesame%0",   "redis://:sesame%00@a",        "redis+sentinel://:sesame@a",
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_null(strstr(refused("REDIS", wrong[i]), "sesame"));
}

static void help_comes_from_the_same_table(void **state)
{
    struct buf help = {0};
    settings_describe(table, &help);
    assert_non_null(strstr(buf_text(&help), "  WAIT (30s)\n      Wait.\n"));
    assert_non_null(strstr(buf_text(&help), "  PATH (unset)\n"));
    buf_free(&help);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_value_means_the_default),
        cmocka_unit_test(a_duration_needs_its_unit),
        cmocka_unit_test(numbers_and_switches_are_strict),
        cmocka_unit_test(an_address_is_written_as_it_is_read),
        cmocka_unit_test(a_redis_url_has_optional_parts),
        cmocka_unit_test(a_bad_redis_url_is_refused_without_showing_the_password),
        cmocka_unit_test(help_comes_from_the_same_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
