#include "common/buf.h"
#include "gateway/limit/backlog.h"
#include "gateway/limit/limits.h"
#include "gateway/limit/origin.h"
#include "tests/support/test.h"

#include <sodium.h>

#define SECONDS(count) ((count)*INT64_C(1000000))

static struct limit_settings settings;
static struct limits *limits;

static int set_up(void **state)
{
    settings = (struct limit_settings){.rate_limits = true,
                                       .sockets = 3,
                                       .address_sockets = 2,
                                       .messages_a_second = 10,
                                       .rooms_a_minute = 6,
                                       .guesses_a_minute = 6};
    limits = limits_new(&settings);
    return 0;
}

static int tear_down(void **state)
{
    limits_free(limits);
    return 0;
}

static struct ip ip_of(const char *text)
{
    struct ip ip;
    assert_true(ip_parse(text, &ip));
    return ip;
}

static struct pass admitted(const char *address, int64_t now_us)
{
    struct pass pass;
    assert_int_equal(limits_admit(limits, &pass, ip_of(address), now_us), LIMIT_NONE);
    return pass;
}

static int rooms_allowed(const char *address, int64_t now_us)
{
    struct pass pass = admitted(address, now_us);
    int count = 0;
    while (count < 1000 && limits_allow(limits, &pass, ATTEMPT_CREATE, now_us))
        count++;
    limits_release(limits, &pass);
    return count;
}

static void sockets_are_counted_by_address_and_in_all(void **state)
{
    struct pass refused, held[] = {admitted("192.0.2.1", 0), admitted("::ffff:192.0.2.1", 0), {0}};
    assert_int_equal(limits_admit(limits, &refused, ip_of("192.0.2.1"), 0), LIMIT_ADDRESS_SOCKETS);
    held[2] = admitted("192.0.2.2", 0);
    assert_int_equal(limits_admit(limits, &refused, ip_of("192.0.2.3"), 0), LIMIT_SOCKETS);

    limits_release(limits, &held[0]);
    held[0] = admitted("192.0.2.1", 0);
    for (int i = 0; i < 3; i++)
        limits_release(limits, &held[i]);
}

static void leaving_clears_no_debt_but_time_does(void **state)
{
    assert_int_equal(rooms_allowed("192.0.2.1", 0), 6);
    assert_int_equal(rooms_allowed("192.0.2.1", SECONDS(9)), 0);
    assert_int_equal(rooms_allowed("192.0.2.1", SECONDS(20)), 2);
    assert_int_equal(rooms_allowed("192.0.2.1", SECONDS(3600)), 6);
}

static void an_ipv6_network_is_one_address(void **state)
{
    assert_int_equal(rooms_allowed("2001:db8::1", 0), 6);
    assert_int_equal(rooms_allowed("2001:db8::ffff:0:0:2", 0), 0);
    assert_int_equal(rooms_allowed("2001:db8:0:1::1", 0), 6);
}

static void the_oldest_address_is_forgotten_when_there_are_too_many(void **state)
{
    assert_int_equal(rooms_allowed("192.0.2.1", 0), 6);
    for (uint32_t i = 0; i < ADDRESSES_MAX; i++) {
        struct ip ip = ip_of("2001:db8::");
        struct pass pass;
        memcpy(ip.bytes + 4, &i, sizeof i);
        assert_int_equal(limits_admit(limits, &pass, ip, 0), LIMIT_NONE);
        limits_release(limits, &pass);
    }
    assert_int_equal(rooms_allowed("192.0.2.1", 0), 6);
}

static void only_wrong_guesses_cost_and_all_of_them_do(void **state)
{
    struct pass pass = admitted("192.0.2.1", 0);
    for (int i = 0; i < 12; i++)
        assert_true(limits_allow(limits, &pass, ATTEMPT_ENTER, 0));
    for (int i = 0; i < 12; i++)
        limits_guessed_wrong(limits, &pass, 0);
    assert_false(limits_allow(limits, &pass, ATTEMPT_ENTER, SECONDS(69)));
    assert_true(limits_allow(limits, &pass, ATTEMPT_ENTER, SECONDS(70)));
    limits_release(limits, &pass);
}

static void messages_are_taken_then_refused_then_a_flood(void **state)
{
    struct pass pass = admitted("192.0.2.1", 0);
    for (int i = 0; i < 1000; i++)
        assert_int_equal(limits_message(limits, &pass, SECONDS(i) / 10), LIMIT_NONE);
    for (int i = 0; i < 10 * MESSAGE_BURST_SECONDS; i++)
        assert_int_equal(limits_message(limits, &pass, SECONDS(100)), LIMIT_NONE);
    for (int i = 0; i < 10 * FLOOD_SECONDS; i++)
        assert_int_equal(limits_message(limits, &pass, SECONDS(100)), LIMIT_MESSAGES);
    assert_int_equal(limits_message(limits, &pass, SECONDS(100)), LIMIT_FLOOD);
    limits_release(limits, &pass);
}

static void handshakes_are_bounded_even_for_a_proxy(void **state)
{
    static struct pass passes[HANDSHAKES_MAX + 1];
    int count = 0;
    assert_null(networks_parse("10.0.0.1", &settings.proxies));
    while (limits_begin_handshake(limits, &passes[count], ip_of("192.0.2.1"), 0))
        count++;
    assert_int_equal(count, settings.address_sockets + 1);
    while (limits_begin_handshake(limits, &passes[count], ip_of("10.0.0.1"), 0))
        count++;
    assert_int_equal(count, HANDSHAKES_MAX);
    while (count)
        limits_end_handshake(limits, &passes[--count]);
}

static void a_client_is_the_last_hop_that_is_no_proxy(void **state)
{
    static const char *const cases[][3] = {
        {"192.0.2.1", "198.51.100.7", "192.0.2.1"},
        {"10.15.0.1", "", "10.15.0.1"},
        {"10.15.0.1", "198.51.100.7", "198.51.100.7"},
        {"10.16.0.1", "198.51.100.7", "10.16.0.1"},
        {"10.0.0.1", "203.0.113.9, 198.51.100.7,10.0.0.2 ", "198.51.100.7"},
        {"10.0.0.1", "198.51.100.7, unknown, 10.0.0.2", "10.0.0.2"},
        {"::1", "198.51.100.7:4711", "198.51.100.7"},
        {"::1", "[2001:db8::7]:4711", "2001:db8::7"},
        {"::ffff:10.0.0.1", "2001:db8::7", "2001:db8::7"},
    };
    assert_null(networks_parse("10.0.0.0/12, ::1", &settings.proxies));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct ip client = ip_of_client(ip_of(cases[i][0]), cases[i][1], &settings.proxies);
        struct ip expected = ip_of(cases[i][2]);
        assert_memory_equal(&client, &expected, sizeof client);
    }
}

static void bad_lists_are_refused(void **state)
{
    const char *networks[] = {"proxy", "10.0.0.0/33", "10.0.0.0/", "::/129", "10.0.0/8", "::/-1"};
    const char *origins[] = {"example.com", "https://", "https://a.example/path", "https://a, *"};
    const char *list;
    for (size_t i = 0; i < sizeof networks / sizeof *networks; i++)
        assert_non_null(networks_parse(networks[i], &settings.proxies));
    for (size_t i = 0; i < sizeof origins / sizeof *origins; i++)
        assert_non_null(origins_parse(origins[i], &list));
}

static void an_origin_is_the_host_or_is_listed(void **state)
{
    assert_true(origin_is_allowed("", "a.example", NULL));
    assert_true(origin_is_allowed("https://a.example", "A.example:443", NULL));
    assert_true(origin_is_allowed("http://[::1]:8080", "[::1]:8080", NULL));
    assert_true(origin_is_allowed("https://b.example", "a", "http://c, https://B.example:443/"));
    assert_true(origin_is_allowed("null", "a.example", "*"));

    assert_false(origin_is_allowed("null", "null", NULL));
    assert_false(origin_is_allowed("http://a.example:81", "a.example", NULL));
    assert_false(origin_is_allowed("https://a.example.b.example", "a.example", NULL));
    assert_false(origin_is_allowed("https://a.example", "", NULL));
    assert_false(origin_is_allowed("http://b.example:443", "a", "https://b.example"));
}

static void a_backlog_keeps_order_and_only_the_last_view(void **state)
{
    struct backlog backlog;
    backlog_init(&backlog);
    struct buf sent = {0};
    /* Capitals are views. */
    for (const char *letter = "AbCDeFg"; *letter; letter++)
        backlog_add(&backlog, letter, 1, *letter < 'a');
    for (; backlog_first(&backlog); backlog_shift(&backlog))
        buf_add(&sent, backlog_first(&backlog)->text, backlog_first(&backlog)->length);
    assert_string_equal(buf_text(&sent), "beFg");
    assert_int_equal(backlog.bytes, 0);
    assert_false(backlog_add(&backlog, "H", 1, true));
    backlog_clear(&backlog);
    buf_free(&sent);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(sockets_are_counted_by_address_and_in_all),
        TEST(leaving_clears_no_debt_but_time_does),
        TEST(an_ipv6_network_is_one_address),
        TEST(the_oldest_address_is_forgotten_when_there_are_too_many),
        TEST(only_wrong_guesses_cost_and_all_of_them_do),
        TEST(messages_are_taken_then_refused_then_a_flood),
        TEST(handshakes_are_bounded_even_for_a_proxy),
        TEST(a_client_is_the_last_hop_that_is_no_proxy),
        TEST(bad_lists_are_refused),
        TEST(an_origin_is_the_host_or_is_listed),
        TEST(a_backlog_keeps_order_and_only_the_last_view),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
