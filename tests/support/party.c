#include "tests/support/party.h"

#include "common/field.h"
#include "common/jw.h"
#include "common/mem.h"
#include "node/room/barrier.h"

#include <stdio.h>
#include <stdlib.h>

enum { PLAYERS_MAX = 64 };

static bool apply_add(void *state, const struct fact *fact)
{
    ((struct party *)state)->total += fact->n[0];
    return true;
}

static bool apply_late(void *state, const struct fact *fact)
{
    ((struct party *)state)->late++;
    return true;
}

static bool apply_turn(void *state, const struct fact *fact)
{
    ((struct party *)state)->turns++;
    return true;
}

enum { ADD, LATE, TURN };

static const struct fact_type facts[] = {
    [ADD] = {"add", 1, .apply = apply_add},
    [LATE] = {"late", .apply = apply_late},
    [TURN] = {"turn", .apply = apply_turn},
    {0},
};

void party_add(struct table *table, int64_t amount)
{
    table_record(table, (struct fact){&facts[ADD], .n = {amount}});
}

static bool read_options(const json_t *options, struct party *party)
{
    *party = (struct party){.goal = 10, .step = 1};
    return field_optional_int(options, "goal", 1, 100, &party->goal) &&
           field_optional_int(options, "step", 1, 9, &party->step);
}

static const char *configure(const void *assets, const json_t *options, struct buf *out)
{
    struct party party;
    if (!read_options(options, &party))
        return "bad_message";
    jw_int(out, "goal", party.goal);
    jw_int(out, "step", party.step);
    return NULL;
}

static void *create(const void *assets, const json_t *options)
{
    struct party party;
    return read_options(options, &party) ? xmemdup(&party, sizeof party) : NULL;
}

static void save(const void *state, struct buf *out)
{
    const struct party *party = state;
    jw_int(out, "total", party->total);
    jw_int(out, "late", party->late);
    jw_int(out, "turns", party->turns);
}

static bool load(void *state, const json_t *saved, int format)
{
    struct party *party = state;
    return field_int(saved, "total", 0, FIELD_INT_MAX, &party->total) &&
           field_int(saved, "late", 0, FIELD_INT_MAX, &party->late) &&
           field_int(saved, "turns", 0, FIELD_INT_MAX, &party->turns);
}

static void view_for(const void *state, int player, struct buf *out)
{
    save(state, out);
    jw_int(out, "goal", ((const struct party *)state)->goal);
    jw_int(out, "for", player);
}

static void open_turn(const void *state, struct table *table)
{
    int flows[PLAYERS_MAX], count = table_player_count(table);
    for (int i = 0; i < count; i++)
        flows[i] = table_player_at(table, i)->id;
    barrier_open(table, flows, count, NEVER);
}

static void released(const void *state, struct table *table, const struct release *release)
{
    table_record(table, (struct fact){.type = &facts[TURN]});
    open_turn(state, table);
}

static void joined(const void *state, struct table *table, int player)
{
    table_record(table, (struct fact){.type = &facts[LATE]});
    if (((const struct party *)state)->step == 1)
        barrier_add(table, player);
}

static const char *add(const void *state, struct table *table, int player, const json_t *message)
{
    const struct party *party = state;
    party_add(table, party->step);
    if (party->total >= party->goal)
        table_finish(table, player);
    return NULL;
}

static void run_job(struct job *job)
{
}

static const char *finish_job(const void *state, struct table *table, struct job *job)
{
    return add(state, table, NOBODY, NULL);
}

static void destroy_job(struct job *job)
{
    free(job);
}

static const char *later(const void *state, struct table *table, int player, const json_t *message)
{
    struct job job = {run_job, finish_job, .destroy = destroy_job};
    table_defer(table, xmemdup(&job, sizeof job));
    return NULL;
}

static const char *team(const void *assets, struct table *table, int player, const json_t *message)
{
    if (!field_text(message, "team"))
        return "bad_team";
    char key[16];
    snprintf(key, sizeof key, "%d", player);
    json_t *setup = json_loads(table_setup(table), 0, NULL);
    json_object_set(setup, key, json_object_get(message, "team"));
    char *text = json_dumps(setup, JSON_COMPACT);
    bool fits = table_set_setup(table, text);
    free(text);
    json_decref(setup);
    return fits ? NULL : "long_team";
}

const struct game party_game = {
    .name = "party",
    .format = 1,
    .players_min = 3,
    .players_max = PLAYERS_MAX,
    .seats_default = 4,
    .quick_match = true,
    .late_joins = true,
    .configure = configure,
    .create = create,
    .destroy = free,
    .save = save,
    .load = load,
    .facts = facts,
    .commands =
        (const struct command[]){
            {"add", .run = add}, {"later", .run = later}, {"team", .run_in_lobby = team}, {0}},
    .start = open_turn,
    .joined = joined,
    .released = released,
    .view_for = view_for,
};
