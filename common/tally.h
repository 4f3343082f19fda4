/* Counts by name, for a small set of names such as error codes. A zeroed tally is empty. */
#pragma once

#include <stdint.h>

enum { TALLY_NAMES_MAX = 128, TALLY_NAME_SIZE = 32 };

struct tally {
    struct tally_row {
        char name[TALLY_NAME_SIZE];
        int64_t count;
    } rows[TALLY_NAMES_MAX];
    int row_count;
};

/* Copies `name`. One that is too long, or finds the tally full, is counted as "other". */
void tally_add(struct tally *tally, const char *name);
