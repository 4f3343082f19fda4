#include "common/bundle.h"

#include "common/mem.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>

static const char heading[] = "parlor-bundle 1";

bool game_name_is_valid(const char *name)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    return length && length < BUNDLE_NAME_SIZE && !name[length] && !strchr("-_", *name);
}

bool edition_is_valid(const char *edition)
{
    size_t length = strspn(edition, "0123456789abcdef");
    return length == BUNDLE_EDITION_SIZE - 1 && !edition[length];
}

static void write_edition(char edition[BUNDLE_EDITION_SIZE], const struct buf *packed)
{
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)packed->data, packed->length, NULL, 0);
    sodium_bin2hex(edition, BUNDLE_EDITION_SIZE, hash, BUNDLE_EDITION_SIZE / 2);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const struct bundle_file *)a)->path, ((const struct bundle_file *)b)->path);
}

void bundle_pack(struct bundle *bundle, const char *name, const struct bundle_file *files,
                 size_t count)
{
    struct bundle_file *sorted = xmemdup(files, count * sizeof *files);
    qsort(sorted, count, sizeof *sorted, compare_paths);
    struct buf packed = {0};
    buf_printf(&packed, "%s%c%s%c", heading, 0, name, 0);
    for (const struct bundle_file *file = sorted; file < sorted + count; file++) {
        buf_printf(&packed, "%s%c%zu%c", file->path, 0, file->length, 0);
        buf_add(&packed, file->bytes, file->length);
        buf_add_byte(&packed, '\0');
    }
    free(sorted);

    char edition[BUNDLE_EDITION_SIZE];
    write_edition(edition, &packed);
    bool readable = bundle_unpack(bundle, edition, &packed);
    assert(readable);
}

/* The text at `*at`, which it steps past; NULL if there is no whole one. */
static const char *take_text(const struct buf *packed, size_t *at)
{
    if (*at >= packed->length)
        return NULL;
    const char *text = packed->data + *at, *end = memchr(text, '\0', packed->length - *at);
    if (!end)
        return NULL;
    *at += end - text + 1;
    return text;
}

static bool take_file(const struct buf *packed, size_t *at, struct bundle_file *file)
{
    file->path = take_text(packed, at);
    const char *digits = take_text(packed, at);
    if (!file->path || !digits)
        return false;
    file->length = strtoull(digits, NULL, 10);
    file->bytes = packed->data + *at;
    if (file->length >= packed->length - *at || file->bytes[file->length])
        return false;
    *at += file->length + 1;
    return true;
}

static bool read_parts(struct bundle *bundle)
{
    size_t at = 0;
    const char *first = take_text(&bundle->packed, &at), *name = take_text(&bundle->packed, &at);
    if (!first || !name || strcmp(first, heading) != 0 || !game_name_is_valid(name))
        return false;
    memcpy(bundle->name, name, strlen(name) + 1);
    for (; at < bundle->packed.length; bundle->count++) {
        bundle->files = xrealloc(bundle->files, bundle->count + 1, sizeof *bundle->files);
        struct bundle_file *file = &bundle->files[bundle->count];
        if (bundle->count == BUNDLE_FILES_MAX || !take_file(&bundle->packed, &at, file) ||
            (bundle->count && compare_paths(file - 1, file) >= 0))
            return false;
    }
    return bundle->count;
}

bool bundle_unpack(struct bundle *bundle, const char *edition, struct buf *packed)
{
    *bundle = (struct bundle){.packed = *packed};
    *packed = (struct buf){0};
    if (!edition_is_valid(edition) || !read_parts(bundle)) {
        bundle_free(bundle);
        return false;
    }
    memcpy(bundle->edition, edition, BUNDLE_EDITION_SIZE);
    return true;
}

bool bundle_is_intact(const struct bundle *bundle)
{
    char edition[BUNDLE_EDITION_SIZE];
    write_edition(edition, &bundle->packed);
    return strcmp(edition, bundle->edition) == 0;
}

void bundle_free(struct bundle *bundle)
{
    free(bundle->files);
    buf_free(&bundle->packed);
    *bundle = (struct bundle){0};
}

const struct bundle_file *bundle_find(const struct bundle *bundle, const char *path)
{
    return bsearch(&(struct bundle_file){.path = path}, bundle->files, bundle->count,
                   sizeof *bundle->files, compare_paths);
}

bool bundle_file_is_page(const struct bundle_file *file)
{
    return strncmp(file->path, BUNDLE_PAGES, strlen(BUNDLE_PAGES)) == 0;
}
