/* An item changes hands by one fact, so it is never in two locations, or in none. */
#include "node/games/world/play/commands.h"
#include "node/games/world/play/find.h"
#include "node/games/world/play/look.h"

#include <strings.h>

/* These two return false once there is no room for more. */
static bool take(const struct scene *scene, const struct thing *item)
{
    const struct thing *me = scene_actor(scene), *from = item->location;
    if (me->counts[ITEMS] >= CARRIED_MAX) {
        scold(scene, "You can't carry any more.");
        return false;
    }
    RECORD(scene->table, FACT_MOVE, NULL, item->id, me->id);
    if (from->kind == NPC) {
        tell(scene, THING " hands you " THING ".", NAMED(from), NAMED(item));
        tell_onlookers(scene, THING " hands " THING " to " THING ".", NAMED(from), NAMED(item),
                       NAMED(me));
    } else {
        tell(scene, "You take " THING ".", NAMED(item));
        tell_onlookers(scene, THING " takes " THING ".", NAMED(me), NAMED(item));
    }
    return true;
}

static bool drop(const struct scene *scene, const struct thing *item)
{
    if (scene_place(scene)->counts[ITEMS] >= FLOOR_ITEMS_MAX) {
        scold(scene, "There is no room left here.");
        return false;
    }
    RECORD(scene->table, FACT_MOVE, NULL, item->id, scene_place(scene)->id);
    tell(scene, "You drop " THING ".", NAMED(item));
    tell_onlookers(scene, THING " drops " THING ".", NAMED(scene_actor(scene)), NAMED(item));
    return true;
}

static const struct thing *first_loose(const struct thing *holder)
{
    THINGS_ON (item, holder, ITEMS)
        if (!item->fixed)
            return item;
    return NULL;
}

void do_get(const struct scene *scene, char *words)
{
    const struct thing *from = scene_place(scene), *item = find_held(from, words);
    const char *npc = item ? NULL : split_at(words, " from ");
    if (npc && !(from = find_near(scene, npc, REACH_NPCS))) {
        scold(scene, "Nobody like that here will hand things over.");
        return;
    }

    bool all = strcasecmp(words, "all") == 0;
    item = all ? first_loose(from) : find_held(from, words);
    if (!item)
        scold(scene, "You see nothing like that to take.");
    else if (item->fixed && npc)
        scold(scene, THING "\te won't part with that.", NAMED(from));
    else if (item->fixed)
        scold(scene, THING "\te won't budge.", NAMED(item));
    else
        while (item && take(scene, item) && all)
            item = first_loose(from);
}

void do_drop(const struct scene *scene, char *words)
{
    const struct thing_list *carried = &scene_actor(scene)->holds[ITEMS];
    bool all = strcasecmp(words, "all") == 0;
    const struct thing *item = all ? TAILQ_FIRST(carried) : find_held(scene_actor(scene), words);
    if (!item)
        scold(scene, "You are carrying nothing like that.");
    while (item && drop(scene, item) && all)
        item = TAILQ_FIRST(carried);
}

/* Cuts "ITEM to SOMEONE" or "ITEM SOMEONE" at the last "to", which an item's name may also hold. */
static const char *split_recipient(char *words)
{
    char *last = NULL;
    for (char *to = words; (to = strcasestr(to, " to ")); to++)
        last = to;
    if (last)
        return split_at(last, " to ");
    last = strrchr(words, ' ');
    return last ? split_word(last) : NULL;
}

void do_give(const struct scene *scene, char *words)
{
    const char *recipient = split_recipient(words);
    if (!recipient) {
        commands_usage(scene, do_give);
        return;
    }
    const struct thing *me = scene_actor(scene), *item = find_held(me, words);
    const struct thing *to = find_near(scene, recipient, REACH_PLAYERS | REACH_NPCS);
    if (!item) {
        scold(scene, "You are carrying nothing like that.");
    } else if (!to || to == me) {
        scold(scene, "Nobody else here has that name.");
    } else if (to->counts[ITEMS] >= CARRIED_MAX) {
        scold(scene, THING "\te can't carry any more.", NAMED(to));
    } else {
        RECORD(scene->table, FACT_MOVE, NULL, item->id, to->id);
        tell(scene, "You give " THING " to " THING ".", NAMED(item), NAMED(to));
        tell_one(scene, to, THING " gives you " THING ".", NAMED(me), NAMED(item));
        tell_place(scene, me->location, me, to, THING " gives " THING " to " THING ".", NAMED(me),
                   NAMED(item), NAMED(to));
    }
}

void do_inventory(const struct scene *scene, char *words)
{
    struct buf list = {0};
    look_list(scene, scene_actor(scene), ITEMS, NULL, &list);
    tell(scene, "You are carrying %s.", list.length ? buf_text(&list) : "nothing");
    buf_free(&list);
}
