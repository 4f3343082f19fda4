/*
 * A scripted game's files, as they are stored in Redis. Each part ends with a NUL:
 *
 *     parlor-bundle 1   NAME   PATH LENGTH BYTES   PATH LENGTH BYTES ...
 *
 * The files are in the order of their paths, so equal folders give equal bytes. The hash of those
 * bytes is the bundle's edition.
 */
#pragma once

#include "common/buf.h"

#include <stdbool.h>

enum {
    BUNDLE_NAME_SIZE = 32,    /* with its NUL */
    BUNDLE_EDITION_SIZE = 17, /* 16 hexadecimal digits and a NUL */
    BUNDLE_FILES_MAX = 1000,
    BUNDLE_PATH_MAX = 200,
    BUNDLE_RULES_MAX = 1 << 20, /* bytes of Lua */
    BUNDLE_BYTES_MAX = 8 << 20, /* of all its files */
};

#define BUNDLE_PAGES "web/" /* what the path of each file that gateways serve begins with */

/* `path` is within the game's folder, as in "lib/deck.lua". A NUL follows `bytes`. */
struct bundle_file {
    const char *path, *bytes;
    size_t length;
};

/* It owns `files` and `packed` until bundle_free. A zeroed one is empty. */
struct bundle {
    char name[BUNDLE_NAME_SIZE], edition[BUNDLE_EDITION_SIZE];
    struct bundle_file *files; /* they point into `packed` */
    size_t count;
    struct buf packed;
};

/* Lower-case letters, digits, `-` and `_`, beginning with a letter or a digit. */
bool game_name_is_valid(const char *name);
bool edition_is_valid(const char *edition);

/* Copies `files`, which may be in any order. `name` must be valid. */
void bundle_pack(struct bundle *bundle, const char *name, const struct bundle_file *files,
                 size_t count);
/* Takes over `packed`, and leaves it empty. False, with nothing to free, if it is damaged or of a
 * later format. The edition is taken on trust. */
bool bundle_unpack(struct bundle *bundle, const char *edition, struct buf *packed);
/* Whether its bytes have the hash that its edition says. */
bool bundle_is_intact(const struct bundle *bundle);
void bundle_free(struct bundle *bundle);

/* NULL if there is none. */
const struct bundle_file *bundle_find(const struct bundle *bundle, const char *path);
/* Otherwise it is Lua. */
bool bundle_file_is_page(const struct bundle_file *file);
