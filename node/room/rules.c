#include "node/room/room.h"

const struct playable *rules_find(const struct rules *rules, const char *name)
{
    for (int i = 0; name && i < rules->game_count; i++)
        if (strcmp(rules->games[i].game->name, name) == 0)
            return &rules->games[i];
    return NULL;
}
