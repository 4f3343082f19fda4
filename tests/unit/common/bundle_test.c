#include "common/io/bundle_folder.h"
#include "common/mem.h"
#include "tests/support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char root[32];

static void put(const char *path, const char *text)
{
    char *folder = xstrdup(path);
    for (char *slash = folder; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        mkdir(folder, 0700);
    }
    free(folder);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static int enter_scratch(void **state)
{
    snprintf(root, sizeof root, "/tmp/parlor-bundle-XXXXXX");
    if (!mkdtemp(root) || chdir(root) != 0)
        return -1;
    put("dice/game.lua", "return {}");
    return 0;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *at)
{
    return remove(path);
}

static int remove_scratch(void **state)
{
    return nftw(root, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

static struct bundle read_good(const char *path)
{
    struct bundle bundle;
    struct buf problem = {0};
    if (!bundle_read_folder(path, &bundle, &problem))
        fail_msg("%s", buf_text(&problem));
    return bundle;
}

static void expect_problem(const char *path, const char *expected)
{
    struct bundle bundle;
    struct buf problem = {0};
    assert_false(bundle_read_folder(path, &bundle, &problem));
    if (!strstr(buf_text(&problem), expected))
        fail_msg("%s", buf_text(&problem));
    buf_free(&problem);
}

static void a_bundle_holds_the_rules_and_the_pages_alone(void **state)
{
    put("dice/web/test/a.js", "");
    put("dice/lib/deck.lua", "return 1");
    struct bundle clean = read_good("dice");
    uint64_t stamp = bundle_folder_stamp("dice");
    const char *litter[] = {
        "dice/.git/a.lua", "dice/game.lua~",   "dice/web/.DS_Store", "dice/web/#a.js#",
        "dice/README.md",  "dice/tests/a.lua", "dice/deck_test.lua", "dice/web/node_modules/a.js"};
    for (size_t i = 0; i < COUNT_OF(litter); i++)
        put(litter[i], "x");
    assert_true(bundle_folder_stamp("dice") == stamp);
    put("dice/types/parlor.lua", "---@meta\n");

    assert_int_equal(clean.count, 3);
    assert_string_equal(bundle_find(&clean, "lib/deck.lua")->bytes, "return 1");
    const char *spellings[] = {"dice/", "./dice//", "dice/.", "dice/lib/.."};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        struct bundle same = read_good(spellings[i]);
        assert_string_equal(same.name, "dice");
        assert_string_equal(same.edition, clean.edition);
        bundle_free(&same);
    }

    stamp = bundle_folder_stamp("dice");
    put("dice/web/test/a.js", ";");
    struct bundle changed = read_good("dice");
    assert_string_not_equal(changed.edition, clean.edition);
    assert_true(bundle_folder_stamp("dice") != stamp);
    bundle_free(&changed);
    bundle_free(&clean);
}

static void a_folder_that_cannot_be_a_game_is_refused_by_name(void **state)
{
    expect_problem("nowhere", "nowhere: No such file");
    expect_problem("dice/game.lua", "not a folder");
    put("dice/web/film.mp4", "");
    assert_int_equal(truncate("dice/web/film.mp4", BUNDLE_BYTES_MAX), 0);
    expect_problem("dice", "larger than 8 MiB");
    assert_int_equal(rename("dice/web/film.mp4", "dice/big.lua"), 0);
    expect_problem("dice", "big.lua: with this file, the game's Lua is larger than 1 MiB");
    assert_int_equal(remove("dice/big.lua"), 0);
    assert_int_equal(symlink("..", "dice/web/up"), 0);
    expect_problem("dice", "web/up: it is a link to a folder that holds it");
}

static void a_bundle_that_is_cut_or_altered_is_found_out(void **state)
{
    put("dice/web/index.html", "<p>");
    struct bundle whole = read_good("dice"), copy;
    assert_true(bundle_is_intact(&whole));
    for (size_t at = 0; at < 2 * whole.packed.length; at++) {
        struct buf damaged = {0};
        buf_add(&damaged, whole.packed.data, whole.packed.length);
        if (at % 2)
            damaged.length = at / 2;
        else
            damaged.data[at / 2] ^= 8;
        assert_false(bundle_unpack(&copy, whole.edition, &damaged) && bundle_is_intact(&copy));
        bundle_free(&copy);
    }
    bundle_free(&whole);
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, enter_scratch, remove_scratch)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_bundle_holds_the_rules_and_the_pages_alone),
        IN_SCRATCH(a_folder_that_cannot_be_a_game_is_refused_by_name),
        IN_SCRATCH(a_bundle_that_is_cut_or_altered_is_found_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
