/* The request headers that the gateway reads: X-Forwarded-For, Origin and Host, one a line. */
#include "tests/fuzz/support/fuzz.h"

#include "common/mem.h"
#include "gateway/limit/ip.h"
#include "gateway/limit/origin.h"

#include <stdlib.h>

static void check_forwarding(const char *forwarded_for)
{
    struct networks proxies;
    struct ip proxy, stranger;
    bool ready = !networks_parse("10.0.0.0/8, fd00::/8", &proxies) &&
                 ip_parse("10.0.0.1", &proxy) && ip_parse("192.0.2.1", &stranger);
    assert(ready);
    ip_subscriber(ip_of_client(proxy, forwarded_for, &proxies));
    struct ip believed = ip_of_client(stranger, forwarded_for, &proxies);
    assert(memcmp(&believed, &stranger, sizeof believed) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *headers[3];
    struct lines lines = lines_of(data, size);
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        headers[i] = lines_next(&lines) ? xmemdup(lines.text, lines.length) : xstrdup("");

    check_forwarding(headers[0]);
    bool own = origin_is_allowed(headers[1], headers[2], NULL);
    bool listed =
        origin_is_allowed(headers[1], headers[2], "https://a.example, http://b.example:1");
    assert(listed || !own);

    for (size_t i = 0; i < COUNT_OF(headers); i++)
        free(headers[i]);
    return 0;
}
