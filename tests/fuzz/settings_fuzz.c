/* Settings. The input is tried as the value of each in turn; a refusal must name the variable. */
#include "tests/fuzz/support/fuzz.h"

#include "common/io/program.h"
#include "common/mem.h"
#include "gateway/settings.h"
#include "node/games/catalog.h"
#include "node/settings.h"

#include <stdlib.h>

static char *value;

static char *look_up(const char *name)
{
    return value;
}

static void try_each(const struct setting *table, size_t values_size)
{
    void *values = xcalloc(values_size, 1);
    for (const struct setting *row = table; row && row->name; row++) {
        struct buf problem = {0};
        if (!settings_read((struct setting[]){*row, {0}}, values, look_up, &problem))
            assert(strstr(buf_text(&problem), row->name) && !strchr(problem.data, '\n'));
        buf_free(&problem);
    }
    free(values);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    value = xmemdup(data, size);
    try_each(program_settings, sizeof(struct program));
    try_each(gateway_settings, sizeof(struct gateway_settings));
    try_each(node_settings, sizeof(struct node_settings));
    for (const struct game *const *game = catalog_games; *game; game++)
        try_each((*game)->settings, (*game)->config_size);
    free(value);
    return 0;
}
