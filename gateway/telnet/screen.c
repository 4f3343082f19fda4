#include "gateway/telnet/screen.h"

#include "common/field.h"
#include "common/mem.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { INDENT = 2, JOINER = 0x200d };

struct cell {
    int32_t point;
    int width;
    const char *colour; /* parameters of ANSI's SGR, or NULL for plain */
};

/* Only the basic colours, which a terminal's theme keeps readable on its own background. */
static const char *colour_of(const char *style)
{
    static const char *const colours[][2] = {
        {"title", "1;36"}, {"exit", "32"},    {"player", "36"}, {"npc", "35"},   {"item", "33"},
        {"speech", "1"},   {"command", "32"}, {"quiet", "2"},   {"error", "31"},
    };
    for (size_t i = 0; style && i < COUNT_OF(colours); i++)
        if (strcmp(style, colours[i][0]) == 0)
            return colours[i][1];
    return NULL;
}

static bool is_printable(int32_t point)
{
    utf8proc_category_t category = utf8proc_category(point);
    return point == JOINER ||
           (category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
            category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP);
}

/* 0 for a character that is better left out. */
static int32_t nearest_ascii(int32_t point)
{
    enum { CAPITAL_BARRED_D = 0x110, BARRED_D = 0x111 };
    if (point == CAPITAL_BARRED_D || point == BARRED_D)
        return point == BARRED_D ? 'd' : 'D';
    if (!utf8proc_charwidth(point))
        return 0;
    int32_t parts[4];
    utf8proc_ssize_t count =
        utf8proc_decompose_char(point, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE, NULL);
    return count >= 1 && parts[0] >= ' ' && parts[0] < 0x7f ? parts[0] : '?';
}

/* Returns how many cells were filled: at most one for each byte. */
static size_t fill_cells(struct screen screen, const json_t *span, struct cell *cells)
{
    const uint8_t *text = (const uint8_t *)field_text(span, "text");
    const char *colour = screen.colour ? colour_of(field_text(span, "style")) : NULL;
    size_t count = 0;
    int32_t point;
    for (utf8proc_ssize_t size; text && *text && (size = utf8proc_iterate(text, -1, &point)) > 0;
         text += size) {
        if (is_printable(point) && (!screen.ascii_only || (point = nearest_ascii(point))))
            cells[count++] = (struct cell){point, utf8proc_charwidth(point), colour};
    }
    return count;
}

/* How many cells go on a row: up to the last space, unless one word fills it. */
static size_t measure_row(const struct cell *cells, size_t count, int columns)
{
    size_t last_space = 0;
    for (size_t i = 0; i < count; i++) {
        if (i && cells[i].point == ' ' && cells[i - 1].point != ' ')
            last_space = i;
        if ((columns -= cells[i].width) < 0 && i)
            return last_space ? last_space : i;
    }
    return count;
}

static void draw_row(const struct cell *cells, size_t count, struct buf *out)
{
    const char *colour = NULL;
    for (size_t i = 0; i < count; i++) {
        if (cells[i].colour != colour) {
            colour = cells[i].colour;
            buf_printf(out, "\033[0%s%sm", colour ? ";" : "", colour ? colour : "");
        }
        out->length += utf8proc_encode_char(cells[i].point, (uint8_t *)buf_reserve(out, 4));
    }
    if (colour)
        buf_add_text(out, "\033[0m");
}

void screen_draw(struct screen screen, const json_t *spans, struct buf *out)
{
    size_t i, bytes = 1, count = 0;
    const json_t *span;
    json_array_foreach (spans, i, span)
        bytes += json_string_length(json_object_get(span, "text"));
    struct cell *cells = xcalloc(bytes, sizeof *cells);
    json_array_foreach (spans, i, span)
        count += fill_cells(screen, span, cells + count);

    /* What follows a speaker's name is indented, so that it cannot pass for a line of its own. The
     * last column stays empty, since some terminals wrap as soon as it is filled. */
    bool hangs = field_text(json_array_get(spans, 0), "style") || cells[0].point == ' ';
    for (size_t at = 0; at < count;) {
        int indent = at && hangs ? INDENT : 0;
        if (at)
            buf_printf(out, "\r\n%*s", indent, "");
        size_t row = measure_row(cells + at, count - at, screen.width - 1 - indent);
        draw_row(cells + at, row, out);
        for (at += row; at < count && cells[at].point == ' ';)
            at++;
    }
    free(cells);
}
