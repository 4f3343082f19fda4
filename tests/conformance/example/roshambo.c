/* Rock, paper, scissors: two players choose in secret, and have ten seconds to do it. */
#include "common/field.h"
#include "common/jw.h"
#include "common/mem.h"
#include "node/room/table.h"

#include <stdlib.h>

enum { CHOOSING_MS = 10000 };
enum hand { NO_HAND, ROCK, PAPER, SCISSORS };
static const char *const hand_names[] = {NULL, "rock", "paper", "scissors"};

struct duel {
    int64_t first_player; /* who sits at side 0; the other is at side 1 */
    int64_t deadline_ms;
    int64_t hands[2];
};

static int side_of(const struct duel *duel, int player)
{
    return player != duel->first_player;
}

static void *create(const void *assets, const json_t *options)
{
    return xcalloc(1, sizeof(struct duel));
}

static bool apply_began(void *state, const struct fact *fact)
{
    struct duel *duel = state;
    duel->first_player = fact->n[0];
    duel->deadline_ms = fact->now_ms + CHOOSING_MS;
    return true;
}

static bool apply_chose(void *state, const struct fact *fact)
{
    struct duel *duel = state;
    int64_t side = fact->n[0], hand = fact->n[1];
    if (side < 0 || side > 1 || hand < ROCK || hand > SCISSORS)
        return false;
    duel->hands[side] = hand;
    return true;
}

enum { BEGAN, CHOSE };
static const struct fact_type facts[] = {
    [BEGAN] = {.name = "began", .numbers = 1, .apply = apply_began},
    [CHOSE] = {.name = "chose", .numbers = 2, .apply = apply_chose},
    {0},
};

static void record_choice(struct table *table, int side, enum hand hand)
{
    table_record(table, (struct fact){.type = &facts[CHOSE], .n = {side, hand}});
}

static bool beats(int64_t hand, int64_t other)
{
    return hand && (!other || hand == other % 3 + 1);
}

static void settle(const void *state, struct table *table)
{
    const struct duel *duel = state;
    int winner = NOBODY;
    for (int side = 0; side < 2; side++)
        if (beats(duel->hands[side], duel->hands[!side]))
            winner = table_player_at(table, side)->id;
    table_finish(table, winner);
}

static void start(const void *state, struct table *table)
{
    table_record(table, (struct fact){.type = &facts[BEGAN], .n = {table_player_at(table, 0)->id}});
    for (int side = 0; side < 2; side++)
        if (table_player_at(table, side)->bot)
            record_choice(table, side, ROCK + table_random(table, 3));
}

static const char *choose(const void *state, struct table *table, int player, const json_t *message)
{
    const struct duel *duel = state;
    const char *name = field_text(message, "hand");
    enum hand hand = name ? SCISSORS : NO_HAND;
    while (hand && strcmp(name, hand_names[hand]) != 0)
        hand--;
    if (!hand)
        return "bad_message";
    if (duel->hands[side_of(duel, player)])
        return "already_chosen";

    record_choice(table, side_of(duel, player), hand);
    if (duel->hands[0] && duel->hands[1])
        settle(duel, table);
    return NULL;
}

static const struct command commands[] = {{.name = "choose", .run = choose}, {0}};

static void left(const void *state, struct table *table, int player)
{
    table_finish(table, table_player_at(table, 0)->id);
}

static int64_t deadline(const void *state)
{
    const struct duel *duel = state;
    return duel->deadline_ms;
}

static void view(const void *state, struct buf *out)
{
    const struct duel *duel = state;
    jw_int(out, "deadline", duel->deadline_ms);
    jw_int(out, "chosen", !!duel->hands[0] + !!duel->hands[1]);
}

static void private_view(const void *state, int player, struct buf *out)
{
    const struct duel *duel = state;
    jw_string(out, "hand", hand_names[duel->hands[side_of(duel, player)]]);
}

static void result(const void *state, int player, struct buf *out)
{
    const struct duel *duel = state;
    jw_string(out, "reason", duel->hands[0] && duel->hands[1] ? "shown" : "unfinished");
    jw_array(out, "hands");
    for (int side = 0; side < 2; side++)
        jw_string(out, NULL, hand_names[duel->hands[side]]);
    jw_array_end(out);
}

static void save(const void *state, struct buf *out)
{
    const struct duel *duel = state;
    jw_int(out, "first_player", duel->first_player);
    jw_int(out, "deadline", duel->deadline_ms);
    jw_int(out, "first_hand", duel->hands[0]);
    jw_int(out, "second_hand", duel->hands[1]);
}

static bool load(void *state, const json_t *saved, int format)
{
    struct duel *duel = state;
    return field_int(saved, "first_player", 1, FIELD_INT_MAX, &duel->first_player) &&
           field_int(saved, "deadline", 0, FIELD_INT_MAX, &duel->deadline_ms) &&
           field_int(saved, "first_hand", NO_HAND, SCISSORS, &duel->hands[0]) &&
           field_int(saved, "second_hand", NO_HAND, SCISSORS, &duel->hands[1]);
}

const struct game roshambo_game = {
    .name = "roshambo",
    .format = 1,
    .players_min = 2,
    .players_max = 2,
    .seats_default = 2,
    .quick_match = true,

    .create = create,
    .destroy = free,
    .save = save,
    .load = load,
    .facts = facts,

    .commands = commands,
    .start = start,
    .left = left,
    .deadline = deadline,
    .expire = settle,

    .view = view,
    .private_view = private_view,
    .result = result,
};
