#include "gateway/limit/ip.h"

#include "common/setting.h"

#include <arpa/inet.h>
#include <stdlib.h>

enum { V4_OFFSET = 12, WORD_SIZE = 64 };

static const struct ip any_v4 = {{[10] = 0xff, [11] = 0xff}};
static const char separators[] = ", \t";

bool ip_parse(const char *text, struct ip *ip)
{
    struct ip parsed = any_v4;
    if (inet_pton(AF_INET, text, parsed.bytes + V4_OFFSET) != 1 &&
        inet_pton(AF_INET6, text, parsed.bytes) != 1)
        return false;
    *ip = parsed;
    return true;
}

struct ip ip_of_socket(const struct sockaddr *address)
{
    struct ip ip = any_v4;
    if (address->sa_family == AF_INET6)
        memcpy(ip.bytes, &((const struct sockaddr_in6 *)address)->sin6_addr, 16);
    else if (address->sa_family == AF_INET)
        memcpy(ip.bytes + V4_OFFSET, &((const struct sockaddr_in *)address)->sin_addr, 4);
    return ip;
}

struct ip ip_subscriber(struct ip ip)
{
    if (memcmp(ip.bytes, any_v4.bytes, V4_OFFSET) != 0)
        memset(ip.bytes + 8, 0, 8);
    return ip;
}

static bool copy_word(char word[WORD_SIZE], const char *text, size_t length)
{
    if (length >= WORD_SIZE)
        return false;
    memcpy(word, text, length);
    word[length] = '\0';
    return true;
}

static bool network_parse(char *text, struct network *network)
{
    const char *address = strsep(&text, "/");
    network->bits = 128;
    if (text) {
        size_t digits = strspn(text, "0123456789");
        if (digits == 0 || digits > 3 || text[digits])
            return false;
        network->bits = (int)strtol(text, NULL, 10) + (strchr(address, ':') ? 0 : 8 * V4_OFFSET);
    }
    return network->bits <= 128 && ip_parse(address, &network->ip);
}

const char *networks_parse(const char *text, void *field)
{
    struct networks *networks = field;
    networks->count = 0;
    while (*(text += strspn(text, separators))) {
        char word[WORD_SIZE];
        size_t length = strcspn(text, separators);
        if (networks->count == NETWORKS_MAX || !copy_word(word, text, length) ||
            !network_parse(word, &networks->list[networks->count++]))
            return "up to 64 addresses or networks, such as 127.0.0.1,10.0.0.0/8,fd00::/8";
        text += length;
    }
    return NULL;
}

bool networks_contain(const struct networks *networks, struct ip ip)
{
    for (int i = 0; i < networks->count; i++) {
        const uint8_t *bytes = networks->list[i].ip.bytes;
        int whole = networks->list[i].bits / 8, rest = networks->list[i].bits % 8;
        if (memcmp(bytes, ip.bytes, whole) == 0 &&
            (rest == 0 || (bytes[whole] ^ ip.bytes[whole]) >> (8 - rest) == 0))
            return true;
    }
    return false;
}

/* Some proxies add the port. */
static bool hop_parse(const char *text, size_t length, struct ip *ip)
{
    char word[WORD_SIZE];
    struct address address;
    return copy_word(word, text, length) &&
           (ip_parse(word, ip) || (address_parse(word, 0, &address) && ip_parse(address.host, ip)));
}

struct ip ip_of_client(struct ip peer, const char *forwarded_for, const struct networks *proxies)
{
    const char *start = forwarded_for + strlen(forwarded_for);
    while (networks_contain(proxies, peer)) {
        while (start > forwarded_for && strchr(separators, start[-1]))
            start--;
        const char *end = start;
        while (start > forwarded_for && !strchr(separators, start[-1]))
            start--;
        if (!hop_parse(start, end - start, &peer))
            break;
    }
    return peer;
}
