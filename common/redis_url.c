#include "common/redis_url.h"

#include "common/field.h"
#include "common/mem.h"

#include <stdlib.h>

static bool unescape(const char *text, char *out, size_t size)
{
    for (size_t length = 0; length < size; length++, text++) {
        uint8_t byte = *text;
        if (byte == '%') {
            if (!text[1] || !field_unhex((char[]){text[1], text[2], 0}, &byte, 1) || !byte)
                return false;
            text += 2;
        }
        out[length] = (char)byte;
        if (!byte)
            return true;
    }
    return false;
}

static bool read_login(char *login, struct redis_url *url)
{
    const char *user = strchr(login, ':') ? strsep(&login, ":") : "";
    return unescape(user, url->user, sizeof url->user) &&
           unescape(login, url->password, sizeof url->password);
}

static bool read_parts(char *rest, bool sentinel, struct redis_url *url)
{
    char *at = strrchr(rest, '@');
    if (at) {
        *at = '\0';
        if (!read_login(rest, url))
            return false;
        rest = at + 1;
    }

    for (char *hosts = strsep(&rest, "/"); hosts; url->host_count++)
        if (url->host_count == (sentinel ? REDIS_HOSTS_MAX : 1) ||
            !address_parse(strsep(&hosts, ","), sentinel ? 26379 : 6379,
                           &url->hosts[url->host_count]))
            return false;

    if (sentinel &&
        !(rest && unescape(strsep(&rest, "/"), url->master, sizeof url->master) && *url->master))
        return false;
    if (!rest)
        return true;
    url->database = (int)strtol(rest, NULL, 10);
    return strlen(rest) <= 4 && strspn(rest, "0123456789") == strlen(rest);
}

const char *redis_url_parse(const char *text, void *url)
{
    static const char plain[] = "redis://", watched[] = "redis+sentinel://";
    *(struct redis_url *)url = (struct redis_url){0};
    if (strncmp(text, "rediss://", 9) == 0)
        return "a URL without TLS; reach a TLS server through a tunnel such as stunnel";

    bool sentinel = strncmp(text, watched, strlen(watched)) == 0;
    bool good = sentinel || strncmp(text, plain, strlen(plain)) == 0;
    if (good) {
        char *copy = xstrdup(text + strlen(sentinel ? watched : plain));
        good = read_parts(copy, sentinel, url);
        free(copy);
    }
    return good ? NULL
                : "redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE] or "
                  "redis+sentinel://[USER:PASSWORD@]HOST[:PORT],.../MASTER[/DATABASE]";
}
