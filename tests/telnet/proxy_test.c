#include "gateway/telnet/proxy.h"
#include "tests/support/test.h"

#include <string.h>

#define V2 "\r\n\r\n\0\r\nQUIT\n"
#define BYTES(text) (const uint8_t *)(text), sizeof(text) - 1

/* The header is followed by "An", and names `expected`, or else leaves the proxy's 10.0.0.1. */
static void assert_names(const uint8_t *bytes, size_t length, const char *expected)
{
    struct ip client, wanted;
    assert_true(ip_parse("10.0.0.1", &client) && ip_parse(expected, &wanted));
    size_t header = length - strlen("An");
    for (size_t part = 0; part < header; part++)
        assert_int_equal(proxy_header_parse(bytes, part, &client), PROXY_INCOMPLETE);
    assert_int_equal(proxy_header_parse(bytes, length, &client), header);
    assert_memory_equal(&client, &wanted, sizeof client);
}

static void assert_bad(const uint8_t *bytes, size_t length)
{
    assert_int_equal(proxy_header_parse(bytes, length, &(struct ip){{0}}), PROXY_BAD);
}

static void version_1_names_the_client(void **state)
{
    assert_names(BYTES("PROXY TCP4 192.0.2.7 10.0.0.2 65535 4000\r\nAn"), "192.0.2.7");
    assert_names(BYTES("PROXY TCP6 2001:db8::7 ::1 1 4000\r\nAn"), "2001:db8::7");
    assert_names(BYTES("PROXY UNKNOWN anything\r\nAn"), "10.0.0.1");
}

static void version_2_names_the_client(void **state)
{
    assert_names(BYTES(V2 "\x21\x11\0\x10"
                          "\xc0\0\2\7"
                          "\12\0\0\2"
                          "\1\1\2\2"
                          "\4\0\1\0"
                          "An"),
                 "192.0.2.7");
    assert_names(BYTES(V2 "\x21\x21\0\x24"
                          "\x20\x01\x0d\xb8\0\0\0\0\0\0\0\0\0\0\0\7"
                          "0123456789abcdef"
                          "\1\1\2\2"
                          "An"),
                 "2001:db8::7");
    assert_names(BYTES(V2 "\x20\0\0\0"
                          "An"),
                 "10.0.0.1");
}

static void anything_else_is_bad(void **state)
{
    assert_bad(BYTES("An\r\n"));
    assert_bad(BYTES("PROXY TCP4 192.0.2.7 10.0.0.2 65536 4000\r\n"));
    assert_bad(BYTES("PROXY TCP4 192.0.2.7 10.0.0.2 1 4000 more\r\n"));
    assert_bad(BYTES("PROXY TCP4 nowhere 10.0.0.2 1 4000\r\n"));
    assert_bad(BYTES("PROXY TCP4 192.0.2.7 10.0.0.2 1 4000\0\r\n"));
    assert_bad(BYTES(V2 "\x31\x11\0\0"));
    assert_bad(BYTES(V2 "\x21\x11\0\1x"));
    assert_bad(BYTES(V2 "\x21\x11\xff\xff"));
    char endless[200] = "PROXY ";
    memset(endless + strlen(endless), 'x', 150);
    assert_bad(BYTES(endless));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_names_the_client),
        cmocka_unit_test(version_2_names_the_client),
        cmocka_unit_test(anything_else_is_bad),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
