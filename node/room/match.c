/* Quick match: a room that waits in a pool, and starts by itself once strangers have filled it. */
#include "node/room/founding.h"
#include "node/room/options.h"
#include "node/room/steps.h"

static int connected_count(const struct room *room)
{
    int count = 0;
    for (int i = 0; i < room->seat_count; i++)
        count += room->seats[i].player.connected;
    return count;
}

int match_places(const struct room *room)
{
    bool waits = room->quick && !room->closed && room->seat_count < room->capacity;
    return waits && connected_count(room) ? room->capacity - connected_count(room) : 0;
}

bool match_is_in_doubt(const struct room *room)
{
    for (int i = 0; i < room->seat_count; i++)
        if (room->seats[i].stranded && room->seats[i].player.connected)
            return true;
    return false;
}

static void name_pool(const struct game *game, const char *options, struct buf *out)
{
    buf_printf(out, "%s %s", game->name, options);
    if (game_match_size(game) > 2) /* apart from nodes of 1.0.0, which gather two of any game */
        buf_printf(out, " %d", game_match_size(game));
}

int room_pool_for(const struct rules *rules, const json_t *message, struct buf *out)
{
    const struct playable *playable = room_founded_by(rules, (struct code){0}, message);
    struct founding founding;
    bool refused = founding_read(playable, message, &founding);
    if (!refused)
        name_pool(playable->game, founding.options.data, out);
    buf_free(&founding.options);
    rules_give_back(rules, playable);
    return refused ? 0 : (int)founding.capacity - 1;
}

/* It is the current edition's pool, since that is where newcomers look. */
void room_pool(const struct room *room, struct buf *out)
{
    const struct playable *current =
        room->game->edition ? rules_borrow_current(room->rules, room->game->name) : NULL;
    struct buf options = {0};
    if (current)
        options_carry(current, room->options, &options);
    name_pool(current ? current->game : room->game, current ? options.data : room->options, out);
    buf_free(&options);
    rules_give_back(room->rules, current);
}

bool match_wants(const struct room *room, const json_t *message)
{
    if (!match_places(room))
        return false;
    struct buf asked = {0}, own = {0};
    room_pool(room, &own);
    bool same = room_pool_for(room->rules, message, &asked) &&
                strcmp(buf_text(&asked), buf_text(&own)) == 0;
    buf_free(&asked);
    buf_free(&own);
    return same;
}

void match_drop_absent(struct table *table)
{
    const struct room *room = table->room;
    if (room->seat_count + 1 < room->capacity)
        return;
    for (int i = room->seat_count; i--;)
        if (!room->seats[i].player.connected)
            lobby_unseat(table, room->seats[i].player.id, PARTING_LEFT);
}

void match_withdraw(struct table *table)
{
    if (match_places(table->room) && !match_is_in_doubt(table->room))
        lobby_close(table, PARTING_REQUEUED);
}
