#include "node/games/world/play/seats.h"

#include "node/games/world/play/commands.h"
#include "node/games/world/play/move.h"
#include "node/games/world/play/ranks.h"

enum { CREATOR_SEAT = 1 };

/* Otherwise one address could fill the world, by joining and hanging up again and again. */
static void make_room(const struct scene *scene)
{
    const struct seat *visitor;
    TAILQ_FOREACH (visitor, &scene->world->visitors, visiting) {
        const struct player *player = table_player(scene->table, visitor->id);
        if (player && !player->connected) {
            struct scene theirs = scene_for(scene, visitor);
            seats_dismiss(&theirs, "idle");
            return;
        }
    }
}

void seats_enter(const struct scene *scene, int player)
{
    RECORD(scene->table, FACT_ENTER, NULL, player);
    struct scene theirs = scene_for(scene, world_seat(scene->world, player));
    tell(&theirs, "Welcome to " AS_TITLE("%s") ", world %s.", scene->world->title,
         table_code(scene->table));
    if (table_player_count(scene->table) == SEATS_MAX)
        make_room(scene);
}

static void unseat(const struct scene *scene, const char *reason)
{
    int id = scene->seat->id;
    RECORD(scene->table, FACT_EXIT, NULL, id);
    if (reason)
        table_dismiss(scene->table, id, reason);
}

/* The time is rounded down, so that the world lasts at least as long as it says. */
static void warn_of_expiry(const struct scene *scene)
{
    static const struct unit {
        int64_t ms;
        const char *name;
    } units[] = {{86400000, "day"}, {3600000, "hour"}, {60000, "minute"}, {1000, "second"}};
    int64_t limit_ms = table_sleep_limit_ms(scene->table);
    if (!scene->world->expires || !limit_ms)
        return;
    const struct unit *unit = units;
    while (limit_ms < unit->ms && unit->ms > 1000)
        unit++;
    int count = (int)(limit_ms / unit->ms);
    tell(scene,
         "This world is deleted if nobody enters it for %d %s%s. The server's operator can keep it "
         "for good.",
         count, unit->name, count == 1 ? "" : "s");
}

void seats_log_in(const struct scene *scene, const struct thing *character)
{
    const struct world *world = scene->world;
    bool takes_over = character->character.seat;
    if (takes_over) {
        struct scene earlier = scene_for(scene, character->character.seat);
        tell(&earlier, "You have logged in somewhere else.");
        unseat(&earlier, "replaced");
    }
    RECORD(scene->table, FACT_WAKE, NULL, scene->seat->id, character->id);
    move_show(scene, 0);
    if (!takes_over)
        tell_onlookers(scene, THING " enters the world.", NAMED(character));

    /* A creator who left before logging in leaves the world to whoever comes next. */
    if (world->founded && (scene->seat->id == CREATOR_SEAT || !world_seat(world, CREATOR_SEAT)))
        rank_set(scene, character, RANK_OWNER);
    if (character->character.rank == RANK_OWNER)
        warn_of_expiry(scene);
}

void seats_dismiss(const struct scene *scene, const char *reason)
{
    const struct world *world = scene->world;
    if (scene_actor(scene))
        tell_onlookers(scene, THING " leaves the world.", NAMED(scene_actor(scene)));
    unseat(scene, reason);

    /* A new world in which nobody made a character should not count against the limit for ever. */
    if (world->founded && !map_count(&world->seats) && !json_object_size(world->characters))
        table_finish(scene->table, NOBODY);
}

void seats_leave(const struct scene *scene)
{
    seats_dismiss(scene, NULL);
}

void do_quit(const struct scene *scene, char *words)
{
    tell(scene, "Farewell, " THING ".", NAMED(scene_actor(scene)));
    seats_dismiss(scene, "left");
}

int64_t seats_deadline(const struct world *world)
{
    const struct seat *first = TAILQ_FIRST(&world->visitors);
    return first ? first->entered_ms + LOGIN_LIMIT_MS : NEVER;
}

void seats_expire(const struct scene *scene)
{
    const struct seat *first;
    while ((first = TAILQ_FIRST(&scene->world->visitors)) &&
           first->entered_ms + LOGIN_LIMIT_MS <= table_now_ms(scene->table)) {
        struct scene theirs = scene_for(scene, first);
        scold(&theirs, "You took too long to log in.");
        seats_dismiss(&theirs, "idle");
    }
}
