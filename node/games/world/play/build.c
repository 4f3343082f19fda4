#include "node/games/world/play/build.h"

#include <strings.h>

bool build_has_room_for_text(const struct scene *scene, const char *text, size_t limit)
{
    if (!commands_fits(scene, text, limit))
        return false;
    bool room = !*text || scene->world->text_bytes + strlen(text) <= TEXT_BYTES_MAX;
    if (!room)
        scold(scene, "This world holds all the text that it can. Remove something first.");
    return room;
}

bool build_has_room_for_thing(const struct scene *scene, const char *name)
{
    if (world_built_count(scene->world) < BUILT_MAX && scene->world->last_id < BUILT_ID_MAX)
        return build_has_room_for_text(scene, name, THING_NAME_MAX);
    scold(scene, "This world holds all the things that it can. Remove something first.");
    return false;
}

bool build_take_switch(char *words)
{
    char *last = strrchr(words, ' ');
    bool off = last && strcasecmp(last, " off") == 0;
    if (off || (last && strcasecmp(last, " on") == 0))
        *last = '\0';
    return !off;
}

void build_refresh(const struct scene *scene, const struct thing *place)
{
    THINGS_ON (who, place, AWAKE)
        table_refresh(scene->table, who->character.seat->id);
}
