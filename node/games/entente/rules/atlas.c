#include "node/games/entente/rules/atlas.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

enum {
    BEFORE_FIRST = NOWHERE,
#include "place_names.inc"
    AFTER_LAST
};
static_assert((int)AFTER_LAST == (int)PLACES_END, "atlas.h must count the places of map.json");

const struct atlas_place atlas[PLACES_END] = {
    [NOWHERE] = {.id = "", .name = ""},
#include "place_rows.inc"
};

static const struct {
    const char *id, *name;
} powers[POWERS_END] = {
    [AUSTRIA] = {"austria", "Austria"}, [ENGLAND] = {"england", "England"},
    [FRANCE] = {"france", "France"},    [GERMANY] = {"germany", "Germany"},
    [ITALY] = {"italy", "Italy"},       [RUSSIA] = {"russia", "Russia"},
    [TURKEY] = {"turkey", "Turkey"},
};

bool atlas_reaches(int kind, int place, int province)
{
    EACH_EXIT (exit, kind, place)
        if (province_of(*exit) == province)
            return true;
    return false;
}

int atlas_find(const char *id)
{
    EACH_PLACE (place)
        if (id && strcmp(atlas[place].id, id) == 0)
            return place;
    return NOWHERE;
}

const char *atlas_power_id(int power)
{
    return powers[power].id;
}

const char *atlas_power_name(int power)
{
    return powers[power].name;
}

int atlas_find_power(const char *id)
{
    EACH_POWER (power)
        if (id && strcasecmp(powers[power].id, id) == 0)
            return power;
    return NEUTRAL;
}
