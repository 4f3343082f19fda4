/* A game in Lua, against the rules that all games keep. */
#include "tests/conformance/trial.h"
#include "tests/support/scripted.h"

#include <stdlib.h>

static struct scripted *auction;

static json_t *propose(const struct sight *sight, struct rng *rng)
{
    if (!rng_below(rng, 3))
        return json_of("{'t':'heckle','loud':true}");
    return json_of("{'t':'bid','turn':%d,'n':%d,'note':'sealed-%d-'}",
                   (int)json_integer_value(at(sight->view, "barrier.turn")),
                   (int)rng_below(rng, 12), sight->player);
}

static void secrets(const struct sight *sight, json_t *texts)
{
    json_array_append_new(texts, json_string("sealed-"));
    for (int player = 1; player < 20; player++)
        if (player != sight->player)
            json_array_append_new(texts, json_sprintf("secret-%d-", player));
}

/* The suite gets a game's assets as the catalog does. */
static void *prepare(const void *config, const struct game_files *files, struct buf *problem)
{
    return script_playable(auction->script)->assets;
}

static void a_scripted_game_conforms(void **unused)
{
    static const char *const options[] = {"{}", "{'prize':9,'seats':3}", NULL};
    static const struct script script = {
        .options = options, .propose = propose, .secrets = secrets, .view_bytes_max = 1000};
    char *source = text_of_file(SOURCE_DIR "/tests/conformance/auction.lua");
    auction = scripted_new(source);
    struct game game = *script_playable(auction->script)->game;
    game.prepare = prepare;

    struct buf problem = {0};
    if (!trials_pass(&game, &script, &problem))
        fail_msg("%s", buf_text(&problem));
    buf_free(&problem);
    scripted_free(auction);
    free(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_scripted_game_conforms)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
