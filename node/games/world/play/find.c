#include "node/games/world/play/find.h"

#include "common/mem.h"
#include "node/games/world/model/name.h"

#include <stdlib.h>
#include <strings.h>

struct search {
    char *folded;
    const char *words; /* `folded`, past any article */
    long id;
    const struct thing *whole, *part;
};

static const char *past_article(const char *folded)
{
    static const char *const articles[] = {"a ", "an ", "the ", "some "};
    for (size_t i = 0; i < COUNT_OF(articles); i++)
        if (strncmp(folded, articles[i], strlen(articles[i])) == 0)
            return folded + strlen(articles[i]);
    return folded;
}

static struct search search_for(const char *typed)
{
    char *folded = name_fold(typed);
    return (struct search){.folded = folded,
                           .words = past_article(folded),
                           .id = *typed == '#' ? strtol(typed + 1, NULL, 10) : 0};
}

static void search_shelf(struct search *search, const struct thing *holder, enum thing_shelf shelf)
{
    THINGS_ON (thing, holder, shelf) {
        if (search->whole)
            return;
        const char *name = past_article(thing->key);
        if (thing->id == search->id || strcmp(name, search->words) == 0)
            search->whole = thing;
        else if (!search->part && name_matches(name, search->words))
            search->part = thing;
    }
}

static const struct thing *search_end(struct search *search)
{
    free(search->folded);
    return search->whole ? search->whole : search->part;
}

const struct thing *find_near(const struct scene *scene, const char *typed, enum reach reach)
{
    struct search search = search_for(typed);
    if (reach & REACH_CARRIED)
        search_shelf(&search, scene_actor(scene), ITEMS);
    if (reach & REACH_PLAYERS)
        search_shelf(&search, scene_place(scene), AWAKE);
    if (reach & REACH_NPCS)
        search_shelf(&search, scene_place(scene), NPCS);
    if (reach & REACH_FLOOR)
        search_shelf(&search, scene_place(scene), ITEMS);
    return search_end(&search);
}

const struct thing *find_held(const struct thing *holder, const char *typed)
{
    struct search search = search_for(typed);
    search_shelf(&search, holder, ITEMS);
    return search_end(&search);
}

const struct thing *find_place(const struct scene *scene, const char *typed)
{
    if (strcasecmp(typed, "here") == 0)
        return scene_place(scene);
    enum direction way = direction_parse(typed);
    if (way != DIRECTIONS)
        return world_exit(scene->world, scene_place(scene), way);
    char *key = name_fold(typed);
    const struct thing *place = world_place(scene->world, key);
    free(key);
    return place;
}

char *split_at(char *text, const char *divider)
{
    char *end = strcasestr(text, divider);
    if (!end)
        return NULL;
    char *rest = end + strlen(divider);
    while (end > text && end[-1] == ' ')
        end--;
    *end = '\0';
    return rest + strspn(rest, " ");
}

char *split_word(char *text)
{
    char *rest = split_at(text, " ");
    return rest ? rest : text + strlen(text);
}
