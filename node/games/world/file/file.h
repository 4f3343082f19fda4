/*
 * World files: places, items and NPCs as JSON that a person can edit (see docs/games/world.md).
 * A file has no characters, so it can be shared without their passwords' hashes.
 */
#pragma once

#include "common/buf.h"
#include "node/games/world/model/world.h"

#define WORLD_FILE_FORMAT "parlor-world"
enum { WORLD_FILE_VERSION = 1 };

/* The caller owns the result. NULL, with the line and the cause in `problem`, if it is not JSON. */
json_t *world_file_parse(const char *text, size_t length, struct buf *problem);

/* Checks a parsed file, which may be NULL, and appends its plan (see model/snapshot.h). Otherwise
 * returns false, with the first fault's place and cause in `problem`. */
bool world_file_plan(const json_t *file, struct buf *plan, struct buf *problem);

/* Writes the file as a JSON value. What characters carry is left lying where they are. */
void world_file_write(const struct world *world, const char *key, struct buf *out);
