/* What must be true of the sources themselves, for games to stay easy to add. */
#include "common/mem.h"
#include "node/games/catalog.h"
#include "tests/support/test.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

/* Whether the code could tell this game from others: by its name, its struct or its headers. */
static bool singles_out(const char *code, const char *name)
{
    static const char *const surroundings[][2] = {
        {"\"", "\""},
        {"\"", "\\\""},
        {"", "_game"},
        {"games/", "/"},
    };
    bool found = false;
    for (size_t index = 0; index < COUNT_OF(surroundings); index++) {
        char text[64];
        snprintf(text, sizeof text, "%s%s%s", surroundings[index][0], name, surroundings[index][1]);
        found |= strstr(code, text) != NULL;
    }
    return found;
}

static void no_game_is_named_in_the_lobby_or_the_cluster(void **unused)
{
    static const char *const patterns[] = {
        SOURCE_DIR "/node/room/*.[ch]",     SOURCE_DIR "/node/host/*.[ch]",
        SOURCE_DIR "/node/*.[ch]",          SOURCE_DIR "/gateway/route/*.[ch]",
        SOURCE_DIR "/gateway/cluster.[ch]",
    };
    assert_true(singles_out("strcmp(game->name, \"pong\")", "pong"));
    glob_t found;
    for (size_t index = 0; index < COUNT_OF(patterns); index++)
        if (glob(patterns[index], index ? GLOB_APPEND : 0, NULL, &found))
            fail_msg("there is no %s", patterns[index]);

    for (size_t index = 0; index < found.gl_pathc; index++) {
        char *code = text_of_file(found.gl_pathv[index]);
        bool answers_pings = strstr(found.gl_pathv[index], "/gateway/route/notice.c");
        char *answer_to_ping = answers_pings ? strstr(code, "\"pong\"") : NULL;
        if (answer_to_ping)
            *answer_to_ping = ' ';
        for (const struct game *const *game = catalog_games; *game; game++)
            if (singles_out(code, (*game)->name))
                fail_msg("%s names %s", found.gl_pathv[index], (*game)->name);
        free(code);
    }
    globfree(&found);
}

/* Appends, with a blank line between them, the blocks that follow a line `<!-- path -->`. */
static void gather_blocks(const char *guide, const char *path, struct buf *code)
{
    struct buf marker = {0};
    buf_printf(&marker, "<!-- %s -->\n```", path);
    for (const char *block = guide; (block = strstr(block, buf_text(&marker)));) {
        const char *first = strchr(block + marker.length, '\n') + 1;
        block = strstr(first, "```\n");
        assert_non_null(block);
        if (code->length)
            buf_add_byte(code, '\n');
        buf_add(code, first, (size_t)(block - first));
    }
    buf_free(&marker);
}

static void the_guide_shows_the_example_whole_and_as_it_is(void **unused)
{
    static const char *const paths[] = {
        "tests/conformance/example/CMakeLists.txt",
        "tests/conformance/example/roshambo.c",
        "tests/conformance/scripts/roshambo.c",
    };
    char *guide = text_of_file(SOURCE_DIR "/docs/adding-a-game.md");
    for (size_t index = 0; index < COUNT_OF(paths); index++) {
        struct buf path = {0}, shown = {0};
        buf_printf(&path, SOURCE_DIR "/%s", paths[index]);
        char *source = text_of_file(buf_text(&path));
        gather_blocks(guide, paths[index], &shown);
        size_t same = 0;
        for (const char *text = buf_text(&shown); source[same] && source[same] == text[same];)
            same++;
        if (source[same] || same != shown.length)
            fail_msg("docs/adding-a-game.md parts from %s at: %.80s", paths[index], source + same);
        free(source);
        buf_free(&path);
        buf_free(&shown);
    }
    free(guide);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_game_is_named_in_the_lobby_or_the_cluster),
        cmocka_unit_test(the_guide_shows_the_example_whole_and_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
