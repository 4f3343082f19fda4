#include "node/games/world/assets.h"

#include "common/mem.h"
#include "node/games/world/file/file.h"

#include <stdlib.h>

const char *const world_map_names[WORLD_MAPS] = {"tavern", "empty"};

const struct setting world_settings[] = {
    {
        .name = "PARLOR_PASSWORD_MEMORY",
        .type = SETTING_NUMBER,
        .offset = offsetof(struct world_config, password_memory_kib),
        .fallback = "19456",
        .help = "KiB that Argon2id fills to hash a world character's new password",
        .min = 8,
        .max = 1 << 20,
    },
    {0},
};

static bool read_map(const struct game_files *files, const char *name, struct buf *plan,
                     struct buf *problem)
{
    struct buf path = {0}, text = {0}, why = {0};
    buf_printf(&path, "world/%s.json", name);
    bool good = files->read(files, buf_text(&path), true, &text, problem);
    if (good) {
        json_t *file = world_file_parse(buf_text(&text), text.length, &why);
        good = file && world_file_plan(file, plan, &why);
        if (!good)
            buf_printf(problem, "%s: %s", buf_text(&path), buf_text(&why));
        json_decref(file);
    }
    buf_text(plan); /* ends it with a NUL, for rooms that may only read it */
    buf_free(&path);
    buf_free(&text);
    buf_free(&why);
    return good;
}

void *world_assets_prepare(const void *config, const struct game_files *files, struct buf *problem)
{
    struct world_assets *assets = xcalloc(1, sizeof *assets);
    assets->password_memory = ((const struct world_config *)config)->password_memory_kib << 10;
    for (int map = 0; map < WORLD_MAPS; map++) {
        if (!read_map(files, world_map_names[map], &assets->plans[map], problem)) {
            world_assets_release(assets);
            return NULL;
        }
    }
    return assets;
}

void world_assets_release(void *assets)
{
    for (int map = 0; map < WORLD_MAPS; map++)
        buf_free(&((struct world_assets *)assets)->plans[map]);
    free(assets);
}
