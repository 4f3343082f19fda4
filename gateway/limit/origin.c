#include "gateway/limit/origin.h"

#include "common/setting.h"

#include <stdio.h>
#include <strings.h>

struct origin {
    char scheme[32];
    struct address address;
};

static const char separators[] = ", \t";

static int default_port(const char *scheme)
{
    return strcasecmp(scheme, "https") == 0 ? 443 : 80;
}

/* Reads SCHEME://HOST[:PORT], and forgives the slash that an address bar adds. */
static bool origin_parse(const char *text, size_t length, struct origin *origin)
{
    char copy[sizeof *origin];
    int host_at = 0;
    if (length && text[length - 1] == '/')
        length--;
    if (length >= sizeof copy)
        return false;
    memcpy(copy, text, length);
    copy[length] = '\0';
    return sscanf(copy, "%31[-+.0-9a-zA-Z]://%n", origin->scheme, &host_at) == 1 && host_at &&
           address_parse(copy + host_at, default_port(origin->scheme), &origin->address);
}

static bool same_address(const struct address *a, const struct address *b)
{
    return a->port == b->port && strcasecmp(a->host, b->host) == 0;
}

const char *origins_parse(const char *text, void *list)
{
    *(const char **)list = text;
    if (strcmp(text, "*") == 0)
        return NULL;
    for (struct origin origin; *(text += strspn(text, separators));) {
        size_t length = strcspn(text, separators);
        if (!origin_parse(text, length, &origin))
            return "origins such as https://play.example.com,http://localhost:5173, or * for any";
        text += length;
    }
    return NULL;
}

static bool is_listed(const struct origin *origin, const char *list)
{
    for (struct origin listed; *(list += strspn(list, separators));) {
        size_t length = strcspn(list, separators);
        if (origin_parse(list, length, &listed) && strcasecmp(listed.scheme, origin->scheme) == 0 &&
            same_address(&listed.address, &origin->address))
            return true;
        list += length;
    }
    return false;
}

bool origin_is_allowed(const char *origin, const char *host, const char *list)
{
    if (!*origin || (list && strcmp(list, "*") == 0))
        return true;
    struct origin page;
    if (!origin_parse(origin, strlen(origin), &page))
        return false;
    /* The scheme is not compared: behind a proxy that ends TLS, a gateway cannot know its own. */
    struct address own;
    return (address_parse(host, default_port(page.scheme), &own) &&
            same_address(&own, &page.address)) ||
           (list && is_listed(&page, list));
}
