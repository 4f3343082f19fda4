#include "common/mem.h"
#include "node/games/world/play/build.h"
#include "node/games/world/play/find.h"

#include <strings.h>

/* A place, or an item or NPC within reach. "here" and directions come first, and keys last. */
static const struct thing *find_built(const struct scene *scene, const char *typed)
{
    const struct thing *thing = NULL;
    if (strcasecmp(typed, "here") != 0 && direction_parse(typed) == DIRECTIONS)
        thing = find_near(scene, typed, REACH_NEAR & ~REACH_PLAYERS);
    if (!thing)
        thing = find_place(scene, typed);
    if (!thing)
        scold(scene, "No item, NPC or place here has that name.");
    return thing;
}

void do_create(const struct scene *scene, char *words)
{
    const char *name = split_word(words);
    const struct thing *here = scene_place(scene);
    enum kind kind = strcasecmp(words, "npc") == 0 ? NPC : ITEM;
    if (!*name || strcasecmp(words, kind_names[kind]) != 0) {
        commands_usage(scene, do_create);
    } else if (kind == NPC ? here->counts[NPCS] >= PLACE_NPCS_MAX
                           : here->counts[ITEMS] >= FLOOR_ITEMS_MAX) {
        scold(scene, "There is no room left here.");
    } else if (build_has_room_for_thing(scene, name)) {
        int id = scene->world->last_id + 1;
        RECORD(scene->table, FACT_MAKE, name, id, kind, here->id);
        const struct thing *made = world_thing(scene->world, id);
        tell(scene, "You create " THING ".", NAMED(made));
        tell_onlookers(scene, THING " creates " THING ".", NAMED(scene_actor(scene)), NAMED(made));
    }
}

void do_describe(const struct scene *scene, char *words)
{
    const char *text = split_at(words, "=");
    if (!text) {
        commands_usage(scene, do_describe);
        return;
    }
    const struct thing *thing = find_built(scene, words);
    if (thing && build_has_room_for_text(scene, text, DESCRIPTION_MAX)) {
        RECORD(scene->table, FACT_DESCRIBE, text, thing->id);
        tell(scene, "You describe " THING ".", NAMED(thing));
    }
}

static void rename_world(const struct scene *scene, const char *name)
{
    RECORD(scene->table, FACT_TITLE, name, 0);
    tell(scene, "This world is now called %s.", name);
    MAP_FOREACH (node, &scene->world->seats)
        table_refresh(scene->table, CONTAINER_OF(node, struct seat, node)->id);
}

static void rename_thing(const struct scene *scene, const struct thing *thing, const char *name)
{
    tell(scene, "You rename " THING " as %s.", NAMED(thing), name);
    tell_onlookers(scene, THING " renames " THING " as %s.", NAMED(scene_actor(scene)),
                   NAMED(thing), name);
    RECORD(scene->table, FACT_RENAME, name, thing->id);
    build_refresh(scene, thing);
}

void do_rename(const struct scene *scene, char *words)
{
    const char *name = split_at(words, "=");
    const struct thing *thing;
    if (!name || !*name)
        commands_usage(scene, do_rename);
    else if (!build_has_room_for_text(scene, name, THING_NAME_MAX))
        return;
    else if (strcasecmp(words, "world") == 0)
        rename_world(scene, name);
    else if ((thing = find_built(scene, words)))
        rename_thing(scene, thing, name);
}

void do_remove(const struct scene *scene, char *words)
{
    const struct thing *thing = find_built(scene, words), *here = scene_place(scene), *item;
    if (!thing)
        return;
    if (thing->kind == PLACE) {
        build_remove_place(scene, thing);
        return;
    }
    if (thing->counts[ITEMS] && thing->counts[ITEMS] + here->counts[ITEMS] > FLOOR_ITEMS_MAX) {
        scold(scene, "There is no room left here for what " THING "\te carries.", NAMED(thing));
        return;
    }

    while ((item = TAILQ_FIRST(&thing->holds[ITEMS]))) {
        RECORD(scene->table, FACT_MOVE, NULL, item->id, here->id);
        tell_place(scene, here, NULL, NULL, THING " drops " THING ".", NAMED(thing), NAMED(item));
    }
    tell(scene, "You remove " THING ".", NAMED(thing));
    tell_onlookers(scene, THING " removes " THING ".", NAMED(scene_actor(scene)), NAMED(thing));
    RECORD(scene->table, FACT_REMOVE, NULL, thing->id);
}

void do_fix(const struct scene *scene, char *words)
{
    bool fixed = build_take_switch(words);
    const struct thing *item = find_near(scene, words, REACH_CARRIED | REACH_FLOOR);
    if (!item) {
        scold(scene, "No item here has that name.");
        return;
    }
    RECORD(scene->table, FACT_FIX, NULL, item->id, fixed);
    tell(scene, THING " can %s be taken.", NAMED(item), fixed ? "no longer" : "now");
}

static void inspect_npc(const struct thing *npc, struct buf *prose)
{
    buf_printf(prose, "\n  %s", npc->npc.wanders ? "wanders" : "stays put");
    if (*npc->npc.greeting)
        buf_printf(prose, "\n  greets: " QUOTED, npc->npc.greeting);
    const char *keyword;
    const json_t *reply;
    json_object_foreach (npc->npc.answers, keyword, reply)
        buf_printf(prose, "\n  about %s: " QUOTED, keyword, json_string_value(reply));
}

static void inspect_place(const struct world *world, const struct thing *place, struct buf *prose)
{
    buf_printf(prose, " " AS_QUIET("[%s]") "%s", place->key,
               place->id == world->start ? ", the start" : "");
    for (enum direction way = NORTH; way < DIRECTIONS; way++) {
        const struct thing *to = world_exit(world, place, way);
        if (to)
            buf_printf(prose, "\n  %s: %s " AS_QUIET("[%s]"), direction_names[way], to->name,
                       to->key);
    }
}

static void inspect_name(const struct thing *thing, struct buf *prose)
{
    buf_printf(prose, THING " " AS_QUIET("#%d") "%s", NAMED(thing), thing->id,
               thing->kind == ITEM && thing->fixed ? ", fixed" : "");
}

void do_inspect(const struct scene *scene, char *words)
{
    const struct thing *thing = find_built(scene, *words ? words : "here");
    if (!thing)
        return;
    struct buf prose = {0};
    inspect_name(thing, &prose);
    if (thing->kind == PLACE)
        inspect_place(scene->world, thing, &prose);
    if (thing->kind == NPC)
        inspect_npc(thing, &prose);

    int room = PLACE_NPCS_MAX + FLOOR_ITEMS_MAX;
    for (int shelf = NPCS; shelf <= ITEMS; shelf++) {
        THINGS_ON (held, thing, shelf) {
            if (room-- <= 0)
                break;
            buf_add_text(&prose, "\n  ");
            inspect_name(held, &prose);
        }
    }
    tell(scene, "%s", buf_text(&prose));
    buf_free(&prose);
}
