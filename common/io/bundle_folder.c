#include "common/io/bundle_folder.h"

#include "common/io/file.h"
#include "common/mem.h"
#include "common/rng.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/* `path` is within the game's folder. Returns NULL, or what is wrong with the file. */
typedef const char *visit_fn(void *context, const char *path, const FTSENT *file);

struct gathering {
    struct bundle_file files[BUNDLE_FILES_MAX]; /* it owns their paths and bytes */
    size_t count, bytes, rules_bytes;
};

static bool matches(const char *const *patterns, const char *name)
{
    while (*patterns && fnmatch(*patterns, name, 0) != 0)
        patterns++;
    return *patterns;
}

static bool is_wanted(const char *path, const FTSENT *entry)
{
    static const char *const litter[] = {".*",    "*~",     "#*#",  "*.sw[op]",     "*.bak",
                                         "*.tmp", "*.orig", "4913", "node_modules", NULL};
    static const char *const test_folders[] = {"test", "tests", "spec", NULL};
    static const char *const tests[] = {"test.lua", "*[._]test.lua", "*_spec.lua", NULL};
    const char *name = entry->fts_name;
    if (matches(litter, name))
        return false;
    if (bundle_file_is_page(&(struct bundle_file){.path = path}))
        return true;
    if (entry->fts_info == FTS_D || entry->fts_info == FTS_DNR || entry->fts_info == FTS_DC)
        return !matches(test_folders, path);
    return fnmatch("*.lua", name, 0) == 0 && !matches(tests, name);
}

static const char *fault_of(const FTSENT *entry)
{
    switch (entry->fts_info) {
    case FTS_F:
    case FTS_D:
        return NULL;
    case FTS_DC:
        return "it is a link to a folder that holds it";
    case FTS_SLNONE:
        return "it is a link that leads nowhere";
    case FTS_DEFAULT:
        return "it is not a plain file";
    default:
        return strerror(entry->fts_errno);
    }
}

/* `root` is a real path. Links are followed, so that games can share a module. */
static bool walk(char *root, visit_fn *visit, void *context, struct buf *problem)
{
    FTS *tree = fts_open((char *[]){root, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    const char *fault = tree ? NULL : strerror(errno), *path = root;
    for (FTSENT *entry; !fault && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_DP)
            continue;
        path = entry->fts_level ? entry->fts_path + strlen(root) + 1 : root;
        if (entry->fts_level && !is_wanted(path, entry))
            fts_set(tree, entry, FTS_SKIP);
        else
            fault = entry->fts_info == FTS_F ? visit(context, path, entry) : fault_of(entry);
    }
    if (fault)
        buf_printf(problem, "%s: %s", path, fault);
    if (tree)
        fts_close(tree);
    return !fault;
}

static const char *check_room_for(const struct gathering *gathering, const char *path, size_t size)
{
    bool is_page = bundle_file_is_page(&(struct bundle_file){.path = path});
    if (strlen(path) > BUNDLE_PATH_MAX)
        return "its path is longer than 200 bytes";
    if (strcmp(path, BUNDLE_PAGES "game.json") == 0)
        return "gateways serve the game's description under that name; choose another";
    if (gathering->count == BUNDLE_FILES_MAX)
        return "a game may have at most 1000 files";
    if (!is_page && gathering->rules_bytes + size > BUNDLE_RULES_MAX)
        return "with this file, the game's Lua is larger than 1 MiB";
    if (gathering->bytes + size > BUNDLE_BYTES_MAX)
        return "with this file, the game is larger than 8 MiB";
    return NULL;
}

static const char *gather(void *context, const char *path, const FTSENT *entry)
{
    static const char annotations[] = "---@meta";
    struct gathering *gathering = context;
    bool is_page = bundle_file_is_page(&(struct bundle_file){.path = path});
    const char *fault = check_room_for(gathering, path, entry->fts_statp->st_size);
    if (fault)
        return fault;

    struct buf bytes = {0};
    int error = file_read(entry->fts_path, &bytes);
    bool only_annotates = strncmp(buf_text(&bytes), annotations, strlen(annotations)) == 0;
    if (error || (!is_page && only_annotates)) {
        buf_free(&bytes);
        return error ? strerror(error) : NULL;
    }
    gathering->files[gathering->count++] =
        (struct bundle_file){xstrdup(path), bytes.data, bytes.length};
    gathering->bytes += bytes.length;
    gathering->rules_bytes += is_page ? 0 : bytes.length;
    return NULL;
}

/* The name as it was typed, unless that is "." or "..": a link's own name counts. */
static void write_name(char name[NAME_MAX + 1], const char *path, const char *root)
{
    size_t end = strlen(path);
    while (end && path[end - 1] == '/')
        end--;
    size_t start = end;
    while (start && path[start - 1] != '/')
        start--;
    snprintf(name, NAME_MAX + 1, "%.*s", (int)(end - start), path + start);
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        snprintf(name, NAME_MAX + 1, "%s", strrchr(root, '/') + 1);
}

static const char *find_folder(const char *path, char root[PATH_MAX], char name[NAME_MAX + 1])
{
    struct stat status;
    char rules[PATH_MAX + sizeof "/game.lua"];
    if (!realpath(path, root) || stat(root, &status) != 0)
        return strerror(errno);
    if (!S_ISDIR(status.st_mode))
        return "it is not a folder; give the one that holds game.lua";
    snprintf(rules, sizeof rules, "%s/game.lua", root);
    if (stat(rules, &status) != 0)
        return errno == ENOENT ? "there is no game.lua in this folder" : strerror(errno);
    write_name(name, path, root);
    if (!game_name_is_valid(name))
        return "a game is named after its folder, and a name is up to 31 lower-case letters, "
               "digits, - and _, beginning with a letter or a digit";
    return NULL;
}

bool bundle_read_folder(const char *path, struct bundle *bundle, struct buf *problem)
{
    char root[PATH_MAX], name[NAME_MAX + 1];
    *bundle = (struct bundle){0};
    const char *fault = find_folder(path, root, name);
    if (fault) {
        buf_printf(problem, "%s: %s", path, fault);
        return false;
    }

    struct gathering *gathering = xcalloc(1, sizeof *gathering);
    bool good = walk(root, gather, gathering, problem);
    if (good && !gathering->count) {
        buf_add_text(problem, "game.lua: it holds no rules");
        good = false;
    }
    if (good)
        bundle_pack(bundle, name, gathering->files, gathering->count);
    for (size_t i = 0; i < gathering->count; i++) {
        free((char *)gathering->files[i].path);
        free((char *)gathering->files[i].bytes);
    }
    free(gathering);
    return good;
}

static uint64_t mix(uint64_t hash, uint64_t value)
{
    return rng_next(&(struct rng){hash ^ value});
}

/* Files' stamps are added, since they come in no fixed order. */
static const char *add_stamp(void *sum, const char *path, const FTSENT *entry)
{
    const struct stat *status = entry->fts_statp;
    uint64_t stamp = mix(mix(0, status->st_ino), status->st_size);
    stamp = mix(mix(stamp, status->st_ctim.tv_sec), status->st_ctim.tv_nsec);
    for (; *path; path++)
        stamp = mix(stamp, (uint8_t)*path);
    *(uint64_t *)sum += stamp;
    return NULL;
}

uint64_t bundle_folder_stamp(const char *path)
{
    char root[PATH_MAX];
    uint64_t sum = 0;
    struct buf problem = {0};
    if (realpath(path, root))
        walk(root, add_stamp, &sum, &problem);
    sum += problem.length;
    buf_free(&problem);
    return sum;
}
