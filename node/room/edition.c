#include "node/room/edition.h"

#include "common/jw.h"
#include "common/mem.h"
#include "common/minmax.h"
#include "node/room/facts.h"
#include "node/room/options.h"

#include <stdlib.h>

/* All of a room that belongs to one edition. */
struct footing {
    const struct playable *playable;
    char *options;
    void *state;
    int capacity;
};

static bool can_follow(const struct room *room, const struct playable *playable)
{
    return playable && playable->game->edition &&
           playable->game->persistent == room->game->persistent;
}

const struct playable *edition_current(struct table *table)
{
    const struct room *room = table->room;
    if (!room->game->edition)
        return room->playable;
    if (!table->current)
        table->current = rules_borrow_current(room->rules, room->game->name);
    if (!can_follow(room, table->current))
        return NULL;
    bool same = strcmp(table->current->game->edition, room->game->edition) == 0;
    return same ? room->playable : table->current;
}

const char *edition_misfit(struct table *table, const struct game *game)
{
    const struct room *room = table->room;
    if (room->seat_count > game->players_max) {
        jw_int(table_detail(table), "max", game->players_max);
        return "too_many_players";
    }
    for (int i = 0; game->no_bots && i < room->seat_count; i++)
        if (room->seats[i].player.bot)
            return "no_bots";
    return NULL;
}

int edition_capacity(const struct room *room, const struct game *game)
{
    int64_t wanted = room->quick ? max_of(game_match_size(game), room->seat_count)
                                 : max_of(room->capacity, game->players_min);
    return (int)min_of(wanted, game->players_max);
}

/* The running game as another edition reads it, or NULL if it cannot. */
static void *carry_state(const struct room *room, const struct footing *next)
{
    const struct game *game = next->playable->game;
    if (room->game->format > game->format ||
        (room->barrier && room->barrier->open && !game->released))
        return NULL;

    struct buf text = {0};
    jw_object(&text, NULL);
    room->game->save(room->state, &text);
    jw_object_end(&text);
    json_t *saved = json_loadb(text.data, text.length, 0, NULL);
    void *state = saved ? options_new_state(next->playable, next->options) : NULL;
    if (state && !game->load(state, saved, room->game->format)) {
        game->destroy(state);
        state = NULL;
    }
    json_decref(saved);
    buf_free(&text);
    return state;
}

static void exchange(struct room *room, struct footing *footing)
{
    struct footing own = {room->playable, room->options, room->state, room->capacity};
    room_set_playable(room, footing->playable);
    room->options = footing->options;
    room->state = footing->state;
    room->capacity = footing->capacity;
    *footing = own;
}

static void discard(const struct room *room, struct footing *footing)
{
    if (footing->state)
        footing->playable->game->destroy(footing->state);
    free(footing->options);
    rules_give_back(room->rules, footing->playable);
}

/* The room has left this footing for good. */
static void retire(struct room *room, struct footing *old)
{
    room_forget_bots(room);
    room_forget_former(room);
    room->former = rules_borrow(room->rules, room->game->name, old->playable->game->edition);
    free(room->played_options);
    room->played_options = NULL;
    discard(room, old);
}

bool edition_apply(void *state, const struct fact *fact)
{
    struct room *room = state;
    size_t length = strcspn(fact->text, " ");
    if (!room->game->edition || !fact->text[length] || !is_one_line_object(fact->text + length))
        return false;
    char *edition = xmemdup(fact->text, length);
    struct footing footing = {rules_borrow(room->rules, room->game->name, edition),
                              xstrdup(fact->text + length + 1), .capacity = (int)fact->n[0]};
    free(edition);

    bool fits = can_follow(room, footing.playable) && fact->n[0] >= max_of(room->seat_count, 1) &&
                fact->n[0] <= footing.playable->game->players_max;
    if (fits && room->playing)
        fits = (footing.state = carry_state(room, &footing));
    if (fits) {
        exchange(room, &footing);
        retire(room, &footing);
    } else {
        discard(room, &footing);
    }
    return fits;
}

/* The fact borrows `text`. The caller frees both buffers. */
static struct fact fact_of_move(const struct room *room, const struct playable *next,
                                struct buf *options, struct buf *text)
{
    options_carry(next, room->options, options);
    buf_printf(text, "%s %s", next->game->edition, options->data);
    return (struct fact){
        &room_facts[FACT_EDITION], {edition_capacity(room, next->game)}, .text = buf_text(text)};
}

void edition_take_current(struct table *table)
{
    const struct playable *current = edition_current(table);
    if (current == table->room->playable)
        return;
    struct buf options = {0}, text = {0};
    table_record(table, fact_of_move(table->room, current, &options, &text));
    buf_free(&options);
    buf_free(&text);
}

/* Does what edition_apply does, but keeps the old footing until the game's hook has accepted. */
static const char *try_upgrade(struct table *table, struct footing *footing, struct fact fact)
{
    struct room *room = table->room;
    int64_t stored_ms = room->stored_ms;
    exchange(room, footing);
    journal_write(table, &fact);
    const char *refusal = room->game->upgrade ? room->game->upgrade(room->state, table) : NULL;
    if (refusal) {
        journal_take_back(table, stored_ms);
        exchange(room, footing);
    }
    return refusal;
}

const char *edition_upgrade(struct table *table)
{
    struct room *room = table->room;
    const struct playable *current = edition_current(table);
    if (!room->playing)
        return "no_game";
    if (current == room->playable)
        return NULL;
    const char *refusal = current ? edition_misfit(table, current->game) : "unknown_game";
    if (refusal)
        return refusal;

    struct buf options = {0}, text = {0};
    struct fact fact = fact_of_move(room, current, &options, &text);
    struct footing footing = {rules_borrow(room->rules, room->game->name, current->game->edition),
                              options.data, .capacity = (int)fact.n[0]};
    footing.state = carry_state(room, &footing);
    refusal = footing.state ? try_upgrade(table, &footing, fact) : "unreadable_state";
    if (refusal)
        discard(room, &footing);
    else
        retire(room, &footing);
    buf_free(&text);
    return refusal;
}
