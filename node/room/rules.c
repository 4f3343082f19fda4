#include "node/room/room.h"

static bool is_word(const char *text, const char *letters, size_t size)
{
    return text && *text && !text[strspn(text, letters)] && strlen(text) < size;
}

bool rules_is_game_name(const char *name)
{
    return is_word(name, "abcdefghijklmnopqrstuvwxyz0123456789_-", GAME_NAME_SIZE);
}

const struct playable *rules_find(const struct rules *rules, const char *name)
{
    for (int i = 0; name && i < rules->game_count; i++)
        if (strcmp(rules->games[i].game->name, name) == 0)
            return &rules->games[i];
    return NULL;
}

bool rules_are_behind(const struct rules *rules, const char *name)
{
    return rules->shelf && rules->shelf->is_behind && rules_is_game_name(name) &&
           !rules_find(rules, name) && rules->shelf->is_behind(rules->shelf, name);
}

static const struct playable *from_shelf(const struct rules *rules, const char *name,
                                         const char *edition)
{
    return rules->shelf && rules_is_game_name(name)
               ? rules->shelf->borrow(rules->shelf, name, edition)
               : NULL;
}

const struct playable *rules_borrow_current(const struct rules *rules, const char *name)
{
    const struct playable *built_in = rules_find(rules, name);
    return built_in ? built_in : from_shelf(rules, name, NULL);
}

const struct playable *rules_borrow(const struct rules *rules, const char *name,
                                    const char *edition)
{
    const struct playable *built_in = rules_find(rules, name);
    if (!edition || !*edition)
        return built_in;
    if (built_in && built_in->game->edition && strcmp(built_in->game->edition, edition) == 0)
        return built_in;
    return is_word(edition, "abcdefghijklmnopqrstuvwxyz0123456789_-.", EDITION_SIZE)
               ? from_shelf(rules, name, edition)
               : NULL;
}

void rules_give_back(const struct rules *rules, const struct playable *playable)
{
    if (playable && playable != rules_find(rules, playable->game->name))
        rules->shelf->give_back(rules->shelf, playable);
}
