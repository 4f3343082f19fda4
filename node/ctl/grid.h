/* Text in columns that are as wide as their widest cell. A zeroed grid is empty. */
#pragma once

#include "common/buf.h"

enum { GRID_COLUMNS_MAX = 12 };

struct grid {
    struct buf cells; /* each ends with a tab, or with a newline if it ends its row */
};

/* Adds a row. Tabs separate its cells, so escape any text that may hold one. */
#define grid_row(grid, format, ...) buf_printf(&(grid)->cells, format "\n", ##__VA_ARGS__)

/* Appends the rows to `out`, and leaves the grid empty. */
void grid_write(struct grid *grid, struct buf *out);
