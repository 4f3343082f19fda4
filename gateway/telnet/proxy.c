#include "gateway/telnet/proxy.h"

#include <netinet/in.h>
#include <stdio.h>
#include <string.h>

enum { TEXT_MAX = 107, BINARY_HEAD = 16 };

static const char text_signature[] = "PROXY ";
static const char binary_signature[] = "\r\n\r\n\0\r\nQUIT\n";

static bool is_port(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    return !text[digits] && (digits < 5 || strcmp(text, "65535") <= 0);
}

/* PROXY TCP4 192.0.2.1 192.0.2.2 56324 4000 */
static int parse_text(const uint8_t *bytes, size_t length, struct ip *client)
{
    const uint8_t *end = memmem(bytes, length < TEXT_MAX ? length : TEXT_MAX, "\r\n", 2);
    if (!end)
        return length < TEXT_MAX ? PROXY_INCOMPLETE : PROXY_BAD;
    int size = (int)(end - bytes), used = 0;
    char line[TEXT_MAX] = "", version[2], from[46], to[46], ports[2][6];
    memcpy(line, bytes, size);
    if (strncmp(line, "PROXY UNKNOWN", strlen("PROXY UNKNOWN")) == 0)
        return size + 2;

    struct ip source, destination;
    if (sscanf(line, "PROXY TCP%1[46] %45s %45s %5s %5s%n", version, from, to, ports[0], ports[1],
               &used) != 5 ||
        used != size || !ip_parse(from, &source) || !ip_parse(to, &destination) ||
        !is_port(ports[0]) || !is_port(ports[1]))
        return PROXY_BAD;
    *client = source;
    return size + 2;
}

static int parse_binary(const uint8_t *bytes, size_t length, struct ip *client)
{
    enum { LOCAL = 0x20, RELAYED = 0x21, TCP4 = 0x11, TCP6 = 0x21, TCP4_SIZE = 12, TCP6_SIZE = 36 };
    if (length < BINARY_HEAD)
        return PROXY_INCOMPLETE;
    int command = bytes[12], family = bytes[13], body = bytes[14] << 8 | bytes[15];
    if ((command != LOCAL && command != RELAYED) || BINARY_HEAD + body > PROXY_HEADER_MAX)
        return PROXY_BAD;
    if (length < (size_t)BINARY_HEAD + body)
        return PROXY_INCOMPLETE;

    if (command == RELAYED && family == TCP4) {
        struct sockaddr_in source = {.sin_family = AF_INET};
        if (body < TCP4_SIZE)
            return PROXY_BAD;
        memcpy(&source.sin_addr, bytes + BINARY_HEAD, sizeof source.sin_addr);
        *client = ip_of_socket((const struct sockaddr *)&source);
    } else if (command == RELAYED && family == TCP6) {
        if (body < TCP6_SIZE)
            return PROXY_BAD;
        memcpy(client->bytes, bytes + BINARY_HEAD, sizeof client->bytes);
    }
    return BINARY_HEAD + body;
}

static bool may_begin_with(const uint8_t *bytes, size_t length, const char *signature, size_t size)
{
    return memcmp(bytes, signature, length < size ? length : size) == 0;
}

int proxy_header_parse(const uint8_t *bytes, size_t length, struct ip *client)
{
    if (!length)
        return PROXY_INCOMPLETE;
    if (may_begin_with(bytes, length, text_signature, sizeof text_signature - 1))
        return parse_text(bytes, length, client);
    if (may_begin_with(bytes, length, binary_signature, sizeof binary_signature - 1))
        return parse_binary(bytes, length, client);
    return PROXY_BAD;
}
