/*
 * Where tables are built whose sizes are not known beforehand, and which may lie within each other.
 * It owns them all, so an error that leaves one half built loses nothing.
 */
#pragma once

#include "common/buf.h"
#include "node/script/value.h"

#include <obstack.h>

struct workbench {
    struct buf pending; /* the entries of unfinished tables, the innermost last */
    struct obstack finished;
    void *first; /* in `finished` */
};

void workbench_open(struct workbench *bench);
void workbench_close(struct workbench *bench);
/* Drops every table. */
void workbench_clear(struct workbench *bench);

/* Returns a mark to end the table with. Each that begins after it must end before it. */
size_t workbench_begin(const struct workbench *bench);
/* In any order, and no key twice. */
void workbench_add(struct workbench *bench, struct value key, struct value value);
/* `table` gives the result its type and shape. */
struct value workbench_end(struct workbench *bench, size_t mark, struct value table);
