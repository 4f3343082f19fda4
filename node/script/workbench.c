#include "node/script/workbench.h"

#include "common/mem.h"

#include <stdlib.h>

static void *new_chunk(long size)
{
    return xrealloc(NULL, size, 1);
}

#define obstack_chunk_alloc new_chunk
#define obstack_chunk_free free

/* glibc aligns by an offset from NULL, which is undefined. This is its other way, from the base. */
#undef __PTR_ALIGN
#define __PTR_ALIGN __BPTR_ALIGN

enum { FEW_ENTRIES = 12, KEPT_BYTES = 16 << 10 };

void workbench_open(struct workbench *bench)
{
    *bench = (struct workbench){0};
    obstack_begin(&bench->finished, KEPT_BYTES);
    bench->first = obstack_alloc(&bench->finished, 0);
}

void workbench_close(struct workbench *bench)
{
    obstack_free(&bench->finished, NULL);
    buf_free(&bench->pending);
}

void workbench_clear(struct workbench *bench)
{
    obstack_free(&bench->finished, bench->first);
    bench->pending.length = 0;
    if (bench->pending.capacity > KEPT_BYTES)
        buf_free(&bench->pending);
}

size_t workbench_begin(const struct workbench *bench)
{
    return bench->pending.length;
}

void workbench_add(struct workbench *bench, struct value key, struct value value)
{
    buf_add(&bench->pending, &(struct entry){key, value}, sizeof(struct entry));
}

static int compare_entries(const void *a, const void *b)
{
    return value_compare(a, b);
}

/* Most tables are small or in order already, and for those qsort costs more than all the rest. */
static void sort(struct entry *entries, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        for (struct entry *at = entries + i; at > entries && compare_entries(at - 1, at) > 0;
             at--) {
            if (count > FEW_ENTRIES) {
                qsort(entries, count, sizeof *entries, compare_entries);
                return;
            }
            struct entry moved = *at;
            at[0] = at[-1];
            at[-1] = moved;
        }
    }
}

struct value workbench_end(struct workbench *bench, size_t mark, struct value table)
{
    size_t size = bench->pending.length - mark;
    bench->pending.length = mark;
    table.count = size / sizeof(struct entry);
    table.entries = obstack_copy(&bench->finished, buf_reserve(&bench->pending, 0), size);
    sort(table.entries, table.count);
    return table;
}
