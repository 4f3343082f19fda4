/* A PROXY protocol header. Its verdict must not depend on how much has arrived after it. */
#include "tests/fuzz/support/fuzz.h"

#include "gateway/telnet/proxy.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct ip client = {{0}}, again = {{0}};
    int length = proxy_header_parse(data, size, &client);
    assert(length <= (int)size && (length != PROXY_INCOMPLETE || size < PROXY_HEADER_MAX));
    if (length > 0) {
        int cut_short = proxy_header_parse(data, length - 1, &again);
        int alone = proxy_header_parse(data, length, &again);
        assert(cut_short == PROXY_INCOMPLETE && alone == length);
        assert(memcmp(&client, &again, sizeof client) == 0);
    }
    return 0;
}
