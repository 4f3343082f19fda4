#include "tests/conformance/trial.h"

#include "common/mem.h"
#include "node/games/catalog.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEEDS = 6, STEPS = 500, GRACE_MS = 90000, LOBBY_IDLE_MS = 600000 };

void trial_fail(struct trial *trial, const char *format, ...)
{
    if (trial->problem->length)
        return;
    char *text;
    va_list args;
    va_start(args, format);
    assert_true(vasprintf(&text, format, args) >= 0);
    va_end(args);
    buf_add_text(trial->problem, text);
    free(text);
}

struct sight trial_sight(const struct trial *trial, const struct client *client)
{
    return (struct sight){
        .player = (int)json_integer_value(at(client->view, "you")),
        .view = client->view,
        .state = room_game_state(trial->room),
        .assets = trial->rules->games[0].assets,
        .now_ms = trial->now_ms,
    };
}

static void receive(struct trial *trial, struct client *client, const char *line, size_t length)
{
    json_t *message = json_loadb(line, length, JSON_REJECT_DUPLICATES, NULL);
    const char *type = json_string_value(at(message, "t"));
    if (!type) {
        trial_fail(trial, "not a message: %.*s", (int)length, line);
    } else if (!strcmp(type, "room")) {
        json_decref(client->view);
        client->view = json_incref(message);
        client->seated = at(message, "you");
        if (length > trial->coverage->view_bytes)
            trial->coverage->view_bytes = length;
        if (length > trial->script->view_bytes_max)
            trial_fail(trial, "a view grew to %zu bytes: %.*s", length, (int)length, line);
    } else if (!strcmp(type, "bye")) {
        client->seated = false;
        client->client_id = 0;
    }
    json_decref(message);
}

static void deliver(struct trial *trial, struct delivery delivery)
{
    for (struct client *client = trial->clients; client < trial->clients + CLIENTS; client++) {
        if (client->client_id != delivery.client_id)
            continue;
        char *text = xmemdup(trial->output.text.data + delivery.offset, delivery.length);
        for (const char *line = text, *end; (end = strchr(line, '\n')); line = end + 1)
            receive(trial, client, line, (size_t)(end - line));
        check_delivery(trial, client, text);
        free(text);
    }
}

void trial_step(struct trial *trial, struct input input)
{
    for (struct client *client = trial->clients; client < trial->clients + CLIENTS; client++) {
        json_decref(client->earlier_view);
        client->earlier_view = json_incref(client->view);
    }
    bool was_playing = room_status(trial->room).playing;
    input.now_ms = trial->now_ms;
    room_step(trial->room, &input, &trial->output);
    trial->coverage->games_ended += was_playing && !room_status(trial->room).playing;

    for (int index = 0; index < trial->output.job_count; index++) {
        assert_true(trial->job_count < JOBS_MAX);
        trial->jobs[trial->job_count++] = trial->output.jobs[index];
    }
    for (size_t index = 0; index < trial->output.delivery_count; index++)
        deliver(trial, trial->output.deliveries[index]);
    check_orders_unseen(trial, &input);
    check_storage(trial);
}

static void drop_jobs(struct trial *trial)
{
    while (trial->job_count) {
        struct job *job = trial->jobs[--trial->job_count];
        job->destroy(job);
    }
}

void trial_fail_over(struct trial *trial)
{
    drop_jobs(trial);
    room_free(trial->room);
    trial->room = trial->replica;
    trial->replica =
        room_load(trial->rules, trial->code, trial->snapshot.data, trial->snapshot.length);
    trial->now_ms = room_status(trial->room).stored_ms;
    trial->coverage->failovers++;
    if (!trial->replica)
        trial_fail(trial, "a snapshot does not load: %s", buf_text(&trial->snapshot));
    else
        trial_step(trial, (struct input){.kind = INPUT_RECOVER});
}

static json_t *options_for(const struct script *script, int seed)
{
    int count = 0;
    while (script->options && script->options[count])
        count++;
    return count ? json_of("%s", script->options[seed % count]) : json_object();
}

/* Returns how many steps it took, which is fewer than `steps` if the room closed. */
static int run_room(struct trial trial, int seed, int steps)
{
    uint8_t room_seed[ROOM_SEED_SIZE];
    for (size_t index = 0; index < sizeof room_seed; index++)
        room_seed[index] = (uint8_t)rng_next(&trial.rng);
    trial.options = options_for(trial.script, seed);
    trial.room = room_new(trial.rules, trial.code, room_seed);

    int step = 0;
    for (; step < steps && !trial.problem->length && !room_status(trial.room).closed; step++)
        act(&trial);

    drop_jobs(&trial);
    for (struct client *client = trial.clients; client < trial.clients + CLIENTS; client++) {
        json_decref(client->view);
        json_decref(client->earlier_view);
    }
    room_free(trial.room);
    if (trial.replica)
        room_free(trial.replica);
    json_decref(trial.options);
    buf_free(&trial.snapshot);
    output_free(&trial.output);
    return step;
}

static void check_coverage(struct trial *trial)
{
    const struct coverage *coverage = trial->coverage;
    if (!coverage->commands)
        trial_fail(trial, "the room accepted nothing that the script proposed");
    if (trial->script->secrets && !coverage->secrets)
        trial_fail(trial, "the script never named a secret");
    if (!trial->game->persistent && !coverage->games_ended)
        trial_fail(trial, "no game ended");
}

static char *no_setting(const char *name)
{
    return NULL;
}

bool trials_pass(const struct game *game, const struct script *script, struct buf *problem)
{
    struct rules rules = {.grace_ms = GRACE_MS, .lobby_idle_ms = LOBBY_IDLE_MS, .watchers_max = 1};
    if (!catalog_add(&rules, game, script->setting ? script->setting : no_setting, DATA_DIR,
                     problem))
        return false;

    struct coverage coverage = {0};
    struct trial trial = {.rules = &rules,
                          .game = game,
                          .script = script,
                          .code = {"K7M2QX"},
                          .coverage = &coverage,
                          .problem = problem};
    const char *asked = getenv("CONFORMANCE_SEEDS");
    long seeds = asked ? strtol(asked, NULL, 10) : SEEDS;
    for (int seed = 0; seed < seeds && !problem->length; seed++) {
        struct rng rooms = {(uint64_t)seed};
        for (int left = script->steps ? script->steps : STEPS; left && !problem->length;) {
            trial.rng.state = rng_next(&rooms);
            left -= run_room(trial, seed, left);
        }
        if (problem->length)
            buf_printf(problem, "\n(seed %d)", seed);
    }
    check_coverage(&trial);
    catalog_close(&rules);

    if (!problem->length)
        print_message("%s: %d commands, %d refusals, %d games ended, %d failovers, %d secrets "
                      "kept, views up to %zu bytes\n",
                      game->name, coverage.commands, coverage.refusals, coverage.games_ended,
                      coverage.failovers, coverage.secrets, coverage.view_bytes);
    return !problem->length;
}
