#include "node/games/world/file/cursor.h"

#include "common/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

enum { MESSAGE_SIZE = 400 };

void cursor_free(struct cursor *cursor)
{
    buf_free(&cursor->path);
    buf_free(&cursor->text);
}

size_t cursor_enter(struct cursor *cursor, const char *format, ...)
{
    char step[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(step, sizeof step, format, values);
    va_end(values);

    size_t mark = cursor->path.length;
    buf_printf(&cursor->path, "%s%s", mark ? ", " : "", step);
    return mark;
}

void cursor_leave(struct cursor *cursor, size_t mark)
{
    cursor->path.length = mark;
}

void cursor_fail(struct cursor *cursor, const char *format, ...)
{
    if (cursor->failed)
        return;
    cursor->failed = true;

    char cause[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);

    /* It quotes the file, and is bound for a terminal. */
    buf_printf(&cursor->path, "%s%s", cursor->path.length ? ": " : "", cause);
    text_clean(cursor->problem, buf_text(&cursor->path), 2 * MESSAGE_SIZE);
}

void cursor_object(struct cursor *cursor, const json_t *value, const char *const *known)
{
    if (!json_is_object(value))
        cursor_fail(cursor, "expected an object, in { }");
    const char *key;
    const json_t *member;
    json_object_foreach ((json_t *)value, key, member) {
        const char *const *name = known;
        while (*name && strcmp(*name, key) != 0)
            name++;
        if (!*name)
            cursor_fail(cursor, "unknown member \"%s\"", key);
    }
}

const json_t *cursor_member(struct cursor *cursor, const json_t *object, const char *key,
                            json_type type)
{
    static const char *const expected[] = {
        [JSON_OBJECT] = "an object, in { }", [JSON_ARRAY] = "a list, in [ ]",
        [JSON_STRING] = "text, in quotes",   [JSON_INTEGER] = "a whole number",
        [JSON_TRUE] = "true or false",
    };
    const json_t *value = json_object_get(object, key);
    if (!value || json_is_null(value) || (type == JSON_TRUE && json_is_false(value)))
        return NULL;
    if (json_typeof(value) == type)
        return value;
    cursor_fail(cursor, "\"%s\" must be %s", key, expected[type]);
    return NULL;
}

/* Most text needs no cleaning, and a node waits while a file of megabytes is read. */
static size_t add_clean(struct buf *out, const char *text)
{
    size_t length = 0;
    while (isgraph((unsigned char)text[length]) ||
           (text[length] == ' ' && length && isgraph((unsigned char)text[length + 1])))
        length++;
    if (text[length])
        return text_clean(out, text, SIZE_MAX);
    buf_add(out, text, length);
    return length;
}

const char *cursor_text(struct cursor *cursor, const json_t *object, const char *key, size_t limit)
{
    const json_t *value = cursor_member(cursor, object, key, JSON_STRING);
    cursor->text.length = 0;
    size_t length = value ? add_clean(&cursor->text, json_string_value(value)) : 0;
    if (length > limit)
        cursor_fail(cursor, "\"%s\" has %zu characters, and %zu fit", key, length, limit);
    return buf_text(&cursor->text);
}

const char *cursor_required_text(struct cursor *cursor, const json_t *object, const char *key,
                                 size_t limit)
{
    const char *text = cursor_text(cursor, object, key, limit);
    if (!*text)
        cursor_fail(cursor, "\"%s\" is missing or empty", key);
    return text;
}
