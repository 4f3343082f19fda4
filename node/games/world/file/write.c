#include "common/jw.h"
#include "common/mem.h"
#include "node/games/world/file/file.h"

static void write_text(const struct thing *thing, struct buf *out)
{
    jw_string(out, "name", thing->name);
    if (*thing->description)
        jw_string(out, "description", thing->description);
}

/* Opens the array "items" at the first, so an empty one is left out. Returns the new count. */
static int write_items(const struct thing *holder, int count, struct buf *out)
{
    THINGS_ON (item, holder, ITEMS) {
        if (!count++)
            jw_array(out, "items");
        jw_object(out, NULL);
        write_text(item, out);
        if (item->fixed)
            jw_bool(out, "fixed", true);
        jw_object_end(out);
    }
    return count;
}

static void write_belongings(const struct thing *holder, struct buf *out)
{
    int count = write_items(holder, 0, out);
    for (int shelf = AWAKE; shelf <= ASLEEP; shelf++)
        THINGS_ON (character, holder, shelf)
            count = write_items(character, count, out);
    if (count)
        jw_array_end(out);
}

static void write_npc(const struct thing *npc, struct buf *out)
{
    jw_object(out, NULL);
    write_text(npc, out);
    if (npc->npc.wanders)
        jw_bool(out, "wanders", true);
    if (*npc->npc.greeting)
        jw_string(out, "greeting", npc->npc.greeting);
    if (json_object_size(npc->npc.answers)) {
        const char *keyword;
        const json_t *reply;
        jw_object(out, "answers");
        json_object_foreach (npc->npc.answers, keyword, reply)
            jw_string(out, keyword, json_string_value(reply));
        jw_object_end(out);
    }
    write_belongings(npc, out);
    jw_object_end(out);
}

static void write_place(const struct world *world, const struct thing *place, struct buf *out)
{
    jw_object(out, NULL);
    jw_string(out, "id", place->key);
    write_text(place, out);
    jw_object(out, "exits");
    for (enum direction way = NORTH; way < DIRECTIONS; way++) {
        const struct thing *to = world_exit(world, place, way);
        if (to)
            jw_string(out, direction_names[way], to->key);
    }
    jw_object_end(out);
    write_belongings(place, out);
    if (place->counts[NPCS]) {
        jw_array(out, "npcs");
        THINGS_ON (npc, place, NPCS)
            write_npc(npc, out);
        jw_array_end(out);
    }
    jw_object_end(out);
}

void world_file_write(const struct world *world, const char *key, struct buf *out)
{
    jw_object(out, key);
    jw_string(out, "format", WORLD_FILE_FORMAT);
    jw_int(out, "version", WORLD_FILE_VERSION);
    jw_string(out, "name", world->title);
    jw_string(out, "start", world_thing(world, world->start)->key);
    jw_array(out, "places");
    MAP_FOREACH (node, &world->things) {
        const struct thing *thing = CONTAINER_OF(node, struct thing, node);
        if (thing->kind == PLACE)
            write_place(world, thing, out);
    }
    jw_array_end(out);
    jw_object_end(out);
}
