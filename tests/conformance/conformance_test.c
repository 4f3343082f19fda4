/* Every game in the catalog, and the guide's example, against the rules that all games keep. */
#include "common/mem.h"
#include "node/games/catalog.h"
#include "tests/conformance/trial.h"

#include <stdio.h>

/* scripts.inc has a SCRIPT(name) for each file in scripts/; CMake writes it. */
#define SCRIPT(name) extern const struct script name##_script;
#include "scripts.inc"
#undef SCRIPT

static const struct {
    const char *name;
    const struct script *script;
} scripts[] = {
#define SCRIPT(name) {#name, &name##_script},
#include "scripts.inc"
};

extern const struct game roshambo_game;

static void conforms(void **state)
{
    const struct game *game = *state;
    const struct script *script = NULL;
    for (size_t index = 0; index < COUNT_OF(scripts); index++)
        if (!strcmp(scripts[index].name, game->name))
            script = scripts[index].script;
    if (!script)
        fail_msg("write tests/conformance/scripts/%s.c: see script.h", game->name);

    struct buf problem = {0};
    bool passed = trials_pass(game, script, &problem);
    if (!passed)
        fprintf(stderr, "%s\n", buf_text(&problem)); /* cmocka would cut it short */
    buf_free(&problem);
    assert_true(passed);
}

static struct CMUnitTest test_of(const struct game *game)
{
    return (struct CMUnitTest){game->name, conforms, .initial_state = (void *)game};
}

/* An argument names the one game to try. */
int main(int argc, char **argv)
{
    struct CMUnitTest tests[GAMES_MAX + 1] = {test_of(&roshambo_game)};
    size_t count = 1;
    for (const struct game *const *game = catalog_games; *game; game++)
        tests[count++] = test_of(*game);
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests("conformance", tests, count, NULL, NULL);
}
