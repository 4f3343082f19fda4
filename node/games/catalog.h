/* The games that this build has, with the assets that each needs. */
#pragma once

#include "node/room/room.h"

/* Every game, then NULL. */
extern const struct game *const catalog_games[];

/*
 * Reads each game's settings through `lookup` and prepares its assets, from `data_dir` or, if that
 * is NULL, from the installed data. Fills `rules->games`; the caller then owns them until
 * catalog_close. On failure says why in `problem`, and leaves nothing to close.
 */
bool catalog_open(struct rules *rules, char *(*lookup)(const char *name), const char *data_dir,
                  struct buf *problem);

/* As catalog_open, but adds just one game, which need not be in the catalog. */
bool catalog_add(struct rules *rules, const struct game *game, char *(*lookup)(const char *name),
                 const char *data_dir, struct buf *problem);

void catalog_close(struct rules *rules);

/* Appends the games' settings, for --help. */
void catalog_describe_settings(struct buf *out);

/* Appends the format in which each game's rooms are stored, for --version. */
void catalog_describe_formats(struct buf *out);
