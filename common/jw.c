#include "common/jw.h"

#include "common/digits.h"

#include <sodium.h>
#include <utf8proc.h>

/* ASCII that needs no escape. */
static const bool is_plain[256] = {
    [' ' ... '!'] = true, ['#' ... '['] = true, [']' ... '~'] = true};

/* Any bytes at all, between quotes that the caller writes. */
static void write_escaped(struct buf *out, const uint8_t *from, const uint8_t *end)
{
    static const char digits[] = "0123456789abcdef";
    while (from < end) {
        const uint8_t *run = from;
        utf8proc_int32_t point;
        for (utf8proc_ssize_t size; from < end; from += size) {
            size = is_plain[*from] ? 1
                   : *from < 0x80  ? 0
                                   : utf8proc_iterate(from, end - from, &point);
            if (size <= 0)
                break;
        }
        buf_add(out, run, from - run);
        if (from == end)
            break;

        uint8_t byte = *from++;
        if (byte == '"' || byte == '\\')
            buf_add(out, (char[]){'\\', byte}, 2);
        else if (byte && byte < 0x80)
            buf_add(out, (char[]){'\\', 'u', '0', '0', digits[byte >> 4], digits[byte & 15]}, 6);
        else
            buf_add_text(out, "\xef\xbf\xbd");
    }
}

void jw_put_string(struct buf *out, const char *text, size_t length)
{
    const uint8_t *from = (const uint8_t *)text;
    char *to = buf_reserve(out, 1 + length);
    size_t plain = 0;
    *to++ = '"';
    for (; plain < length && is_plain[from[plain]]; plain++)
        to[plain] = text[plain];
    out->length += 1 + plain;
    if (plain < length)
        write_escaped(out, from + plain, from + length);
    buf_add_byte(out, '"');
}

void jw_put_text(struct buf *out, const char *text)
{
    if (text)
        jw_put_string(out, text, strlen(text));
    else
        buf_add_text(out, "null");
}

void jw_put_bool(struct buf *out, bool value)
{
    if (value)
        buf_add_text(out, "true");
    else
        buf_add_text(out, "false");
}

void jw_put_int(struct buf *out, int64_t value)
{
    digits_write(out, value);
}

static bool is_comma_due(const struct buf *out)
{
    char last = out->length ? out->data[out->length - 1] : '\n';
    return last != '{' && last != '[' && last != '\n';
}

void jw_begin_any(struct buf *out, const char *key)
{
    if (is_comma_due(out))
        buf_add_byte(out, ',');
    if (key) {
        jw_put_string(out, key, strlen(key));
        buf_add_byte(out, ':');
    }
}

char *jw_begin_plain(struct buf *out, size_t key_length)
{
    bool has_comma = is_comma_due(out);
    char *to = buf_reserve(out, key_length + 4), *key = to + has_comma + 1;
    out->length += has_comma + key_length + 3;
    *to = ',';
    key[-1] = key[key_length] = '"';
    key[key_length + 1] = ':';
    return key;
}

void jw_object_end(struct buf *out)
{
    buf_add_byte(out, '}');
}

void jw_array_end(struct buf *out)
{
    buf_add_byte(out, ']');
}

void jw_hex(struct buf *out, const char *key, const uint8_t *bytes, size_t length)
{
    jw_begin(out, key);
    buf_add_byte(out, '"');
    sodium_bin2hex(buf_reserve(out, 2 * length), 2 * length + 1, bytes, length);
    out->length += 2 * length;
    buf_add_byte(out, '"');
}

void jw_raw(struct buf *out, const char *key, const char *json, size_t length)
{
    if (!length)
        return;
    jw_begin(out, key);
    buf_add(out, json, length);
}
