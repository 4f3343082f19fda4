#include "node/script/reports.h"

#include "common/minmax.h"

bool reports_allow(struct reports *reports, int64_t now_us)
{
    reports->owed_us = max_of(0, reports->owed_us - max_of(0, now_us - reports->last_us));
    reports->last_us = now_us;
    if (reports->owed_us > (REPORTS_BURST - 1) * REPORT_COST_US)
        return false;
    reports->owed_us += REPORT_COST_US;
    return true;
}

static uint64_t hash_word(uint64_t hash, const char *text)
{
    for (; *text && *text != ' '; text++)
        hash = hash * 131 + (uint8_t)*text;
    return hash;
}

bool reports_is_news(struct reports *reports, const char *room, const char *problem)
{
    uint64_t hash = hash_word(hash_word(1, room), problem);
    struct reports_place *place = &reports->places[hash % REPORTS_PLACES];
    if (place->hash != hash)
        *place = (struct reports_place){.hash = hash};
    place->count++;
    return (place->count & (place->count - 1)) == 0;
}
