/* Every deadline is worked out from what the room stores, so that a new owner has them all. */
#include "node/room/facts.h"
#include "node/room/steps.h"

#include <assert.h>

/* An unattended room stores its clock this often, which bounds the time lost in a failover. */
enum { TICK_MS = 60000 };

static int64_t earlier(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static bool runs_unattended(const struct room *room)
{
    return room->playing && room->game->unattended;
}

int64_t timing_longest_wait_ms(const struct room *room)
{
    bool waits = room->state && (room->playing || room->game->unattended);
    return waits && room->game->longest_wait_ms ? room->game->longest_wait_ms(room->state) : 0;
}

/* An unattended game may end overnight. Its result waits as long as one of its turns would. */
static int64_t lobby_start_ms(const struct room *room)
{
    return room->lobby_since_ms + timing_longest_wait_ms(room);
}

static int64_t grace_deadline(const struct room *room, const struct seat *seat)
{
    if (seat->player.connected || runs_unattended(room))
        return NEVER;
    bool kept_until_end = room->game->unattended && room->lobby_since_ms > seat->away_ms;
    return (kept_until_end ? lobby_start_ms(room) : seat->away_ms) + room->rules->grace_ms;
}

static int64_t idle_deadline(const struct room *room)
{
    return room->playing ? NEVER : lobby_start_ms(room) + room->rules->lobby_idle_ms;
}

static int64_t game_deadline(const struct room *room)
{
    return room->playing && room->game->deadline ? room->game->deadline(room->state) : NEVER;
}

static int64_t tick_deadline(const struct room *room)
{
    return runs_unattended(room) ? room->stored_ms + TICK_MS : NEVER;
}

int64_t timing_deadline(const struct room *room)
{
    if (!room->game || room->closed)
        return NEVER;
    int64_t next = earlier(earlier(idle_deadline(room), game_deadline(room)), tick_deadline(room));
    for (int i = 0; i < room->seat_count; i++)
        next = earlier(next, grace_deadline(room, &room->seats[i]));
    if (room->barrier && room->barrier->open)
        next = earlier(next, room->barrier->deadline_ms);
    if (room->bots.answer)
        next = earlier(next, room->bots.answer->not_before_ms);
    return room->bots.retry_ms ? earlier(next, room->bots.retry_ms) : next;
}

static const struct seat *first_overstayer(const struct table *table)
{
    const struct room *room = table->room;
    for (int i = 0; !room->closed && i < room->seat_count; i++)
        if (table->now_ms >= grace_deadline(room, &room->seats[i]))
            return &room->seats[i];
    return NULL;
}

/* The barrier's deadline and the bots' retry are not handled here, but at the end of room_step. */
void timing_fire(struct table *table)
{
    const struct room *room = table->room;
    if (!room->game || room->closed)
        return;

    jobs_use_answer(table);
    while (table->now_ms >= game_deadline(room)) {
        int before = table->facts;
        room->game->expire(room->state, table);
        assert(table->facts > before);
    }
    for (const struct seat *seat; (seat = first_overstayer(table));)
        lobby_depart(table, seat->player.id);
    if (!room->closed && table->now_ms >= idle_deadline(room))
        lobby_close(table, PARTING_IDLE);
    if (table->now_ms >= tick_deadline(room))
        RECORD(table, FACT_TICK, .n = {0});
}
