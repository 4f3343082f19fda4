#include "node/ctl/grid.h"

#include <stdbool.h>

enum { GAP = 2 };

static int count_characters(const char *text, size_t length)
{
    int count = 0;
    for (size_t i = 0; i < length; i++)
        count += (text[i] & 0xc0) != 0x80;
    return count;
}

/* Measures the columns and, if there is an `out`, writes the cells too. */
static void walk(const char *cell, int widths[GRID_COLUMNS_MAX], struct buf *out)
{
    for (int column = 0; *cell;) {
        size_t length = strcspn(cell, "\t\n");
        int width = count_characters(cell, length);
        bool ends_row = cell[length] != '\t';
        if (width > widths[column] && !ends_row)
            widths[column] = width;
        if (out && ends_row)
            buf_printf(out, "%.*s\n", (int)length, cell);
        else if (out)
            buf_printf(out, "%.*s%*s", (int)length, cell, widths[column] - width + GAP, "");
        column = ends_row ? 0 : column + (column < GRID_COLUMNS_MAX - 1);
        cell += length + (cell[length] != '\0');
    }
}

void grid_write(struct grid *grid, struct buf *out)
{
    int widths[GRID_COLUMNS_MAX] = {0};
    walk(buf_text(&grid->cells), widths, NULL);
    walk(buf_text(&grid->cells), widths, out);
    buf_free(&grid->cells);
}
