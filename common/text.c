#include "common/text.h"

#include "common/mem.h"

#include <stdbool.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { MARKS_MAX = 2, JOINER = 0x200d, EMOJI_STYLE = 0xfe0f, BRAILLE_BLANK = 0x2800 };

static bool is_space(int32_t point)
{
    utf8proc_category_t category = utf8proc_category(point);
    return (point >= '\t' && point <= '\r') || point == BRAILLE_BLANK ||
           (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

static bool is_invisible(int32_t point)
{
    const utf8proc_property_t *property = utf8proc_get_property(point);
    return property->ignorable || property->category == UTF8PROC_CATEGORY_CC ||
           property->category == UTF8PROC_CATEGORY_CF || property->category == UTF8PROC_CATEGORY_CO;
}

static bool is_mark(int32_t point)
{
    utf8proc_category_t category = utf8proc_category(point);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME;
}

/* How many marks a composed letter bears already. */
static int marks_within(int32_t point)
{
    int32_t parts[4] = {0};
    utf8proc_decompose_char(point, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE, NULL);
    return is_mark(parts[1]) + is_mark(parts[2]) + is_mark(parts[3]);
}

static bool is_emoji(int32_t point)
{
    int class = utf8proc_get_property(point)->boundclass;
    return class == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC ||
           (point >= 0x1f3fb && point <= 0x1f3ff);
}

/* Emoji are spelled with two invisible characters, which are kept there and nowhere else. */
static bool shapes_emoji(int32_t before, int32_t point, int32_t after)
{
    if (point == EMOJI_STYLE)
        return is_emoji(before);
    return point == JOINER && (is_emoji(before) || before == EMOJI_STYLE) && is_emoji(after);
}

/* The code points of `text`, then a 0. The caller frees them. */
static int32_t *decode(const char *text)
{
    size_t length = strlen(text), count = 0;
    int32_t *points = xcalloc(length + 1, sizeof *points);
    for (size_t at = 0; at < length;) {
        utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)text + at, length - at, &points[count]);
        count += size > 0;
        at += size > 0 ? size : 1;
    }
    points[count] = 0;
    return points;
}

static size_t keep_visible(int32_t *points)
{
    size_t kept = 0;
    int marks = 0;
    for (size_t i = 0; points[i]; i++) {
        int32_t point = points[i], before = kept ? points[kept - 1] : ' ';
        if (is_space(point)) {
            if (before != ' ')
                points[kept++] = ' ';
        } else if (is_invisible(point)) {
            if (shapes_emoji(before, point, points[i + 1]))
                points[kept++] = point;
        } else if (!is_mark(point)) {
            points[kept++] = point;
            marks = marks_within(point);
        } else if (before != ' ' && marks++ < MARKS_MAX) {
            points[kept++] = point;
        }
    }
    return kept;
}

size_t text_clean(struct buf *out, const char *text, size_t limit)
{
    int32_t *points = decode(text);
    utf8proc_reencode(points, keep_visible(points), 0); /* to UTF-8, in place */
    char *composed = (char *)utf8proc_NFC((const uint8_t *)points);
    free(points);
    points = decode(composed ? composed : "");
    free(composed);

    size_t count = 0;
    while (count < limit && points[count])
        count++;
    while (count && (points[count - 1] == ' ' || points[count - 1] == JOINER))
        count--;
    for (size_t i = 0; i < count; i++)
        out->length += utf8proc_encode_char(points[i], (uint8_t *)buf_reserve(out, 4));
    free(points);
    return count;
}
