#include "common/tally.h"

#include <string.h>

static struct tally_row *find(struct tally *tally, const char *name)
{
    for (int i = 0; i < tally->row_count; i++)
        if (strcmp(tally->rows[i].name, name) == 0)
            return &tally->rows[i];
    return NULL;
}

void tally_add(struct tally *tally, const char *name)
{
    struct tally_row *row = find(tally, name);
    if (!row && (strlen(name) >= TALLY_NAME_SIZE || tally->row_count >= TALLY_NAMES_MAX - 1)) {
        name = "other";
        row = find(tally, name);
    }
    if (!row) {
        row = &tally->rows[tally->row_count++];
        memcpy(row->name, name, strlen(name) + 1);
    }
    row->count++;
}
