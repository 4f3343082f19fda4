#include "common/setting.h"

#include "common/mem.h"
#include "common/text.h"

#include <inttypes.h>
#include <strings.h>

static const struct unit {
    const char *name;
    int64_t ms;
} units[] = {{"d", 86400000}, {"h", 3600000}, {"m", 60000}, {"s", 1000}, {"ms", 1}};

/* Returns what follows the digits, or NULL if there are none or too many. */
static const char *read_digits(const char *text, int64_t *value)
{
    size_t count = strspn(text, "0123456789");
    if (count == 0 || count > 12)
        return NULL;
    *value = 0;
    for (size_t i = 0; i < count; i++)
        *value = *value * 10 + (text[i] - '0');
    return text + count;
}

static bool read_number(const char *text, int64_t *value)
{
    const char *rest = read_digits(text, value);
    return rest && !*rest;
}

bool duration_parse(const char *text, int64_t *ms)
{
    const char *rest = read_digits(text, ms);
    for (size_t i = 0; rest && i < COUNT_OF(units); i++) {
        if (strcmp(rest, units[i].name) == 0)
            return !__builtin_mul_overflow(*ms, units[i].ms, ms);
    }
    return false;
}

static void write_duration(struct buf *out, int64_t ms)
{
    const struct unit *unit = units + 1; /* hours, as every default is written */
    while (ms % unit->ms || (!ms && unit->ms > 1))
        unit++;
    buf_printf(out, "%" PRId64 "%s", ms / unit->ms, unit->name);
}

bool address_parse(const char *text, int default_port, struct address *address)
{
    static const char name[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";
    bool bracketed = *text == '[';
    const char *host = text + bracketed;
    size_t length = strspn(host, bracketed ? "0123456789abcdefABCDEF:." : name);
    const char *rest = host + length;
    if (length == 0 || length >= sizeof address->host || (bracketed && *rest++ != ']'))
        return false;

    int64_t port = default_port;
    if (*rest && (*rest != ':' || !read_number(rest + 1, &port)))
        return false;
    if (port < 0 || port > 65535)
        return false;
    *address = (struct address){.port = (int)port};
    memcpy(address->host, host, length);
    return true;
}

bool address_equals(const struct address *a, const struct address *b)
{
    return a->port == b->port && strcmp(a->host, b->host) == 0;
}

void address_write(struct buf *out, const struct address *address)
{
    buf_printf(out, strchr(address->host, ':') ? "[%s]:%d" : "%s:%d", address->host, address->port);
}

/* On failure, says in `expected` what would have been right. */
static bool read_value(const struct setting *setting, const char *text, void *field,
                       struct buf *expected)
{
    int64_t *number = field;
    switch (setting->type) {
    case SETTING_TEXT:
        *(const char **)field = text;
        return true;
    case SETTING_NUMBER:
        buf_printf(expected, "a whole number from %" PRId64 " to %" PRId64, setting->min,
                   setting->max);
        return read_number(text, number) && *number >= setting->min && *number <= setting->max;
    case SETTING_DURATION:
        buf_add_text(expected, "a duration with its unit (ms, s, m, h or d) from ");
        write_duration(expected, setting->min);
        buf_add_text(expected, " to ");
        write_duration(expected, setting->max);
        return duration_parse(text, number) && *number >= setting->min && *number <= setting->max;
    case SETTING_SWITCH:
        buf_add_text(expected, "on or off");
        *(bool *)field = strcasecmp(text, "on") == 0;
        return *(bool *)field || strcasecmp(text, "off") == 0;
    case SETTING_ADDRESS:
        buf_add_text(expected, "HOST:PORT, such as 127.0.0.1:8080");
        *(struct address *)field = (struct address){0};
        return strcasecmp(text, "off") == 0 || address_parse(text, -1, field);
    case SETTING_CUSTOM:
        text = setting->parse(text, field);
        buf_add_text(expected, text ? text : "");
        return !text;
    }
    return false;
}

bool settings_read(const struct setting *table, void *values, char *(*lookup)(const char *name),
                   struct buf *problem)
{
    struct buf expected = {0};
    bool good = true;
    for (const struct setting *setting = table; good && setting->name; setting++) {
        const char *text = lookup(setting->name);
        if (!text || !*text)
            text = setting->fallback;
        expected.length = 0;
        good = !text || read_value(setting, text, (char *)values + setting->offset, &expected);
        if (good)
            continue;
        buf_printf(problem, "%s must be %s", setting->name, buf_text(&expected));
        if (setting->type != SETTING_CUSTOM) {
            buf_add_text(problem, "; it is \"");
            text_clean(problem, text, 60);
            buf_add_byte(problem, '"');
        }
    }
    buf_free(&expected);
    return good;
}

void settings_describe(const struct setting *table, struct buf *out)
{
    for (const struct setting *setting = table; setting->name; setting++)
        buf_printf(out, "  %s (%s)\n      %s\n", setting->name,
                   setting->fallback ? setting->fallback : "unset", setting->help);
}
