#include "node/games/entente/rules/adjudicate.h"

#include "node/games/entente/rules/legal.h"

void adjudicate(struct board *board, const struct order *orders, size_t count,
                struct report *report)
{
    bool contradicted[PROVINCES_END] = {0};
    *report = (struct report){0};
    for (size_t i = 0; i < count; i++) {
        struct order order = orders[i];
        if (legal_check(board, &order))
            continue;
        int province = province_of(order.unit.place);
        struct order *earlier = &report->entries[province].order;
        if (earlier->unit.kind && memcmp(earlier, &order, sizeof order) != 0)
            contradicted[province] = true;
        *earlier = order;
    }
    EACH_PROVINCE (province)
        if (contradicted[province])
            report->entries[province].order = (struct order){0};

    if (board->stage == MOVEMENT)
        adjudicate_movement(board, report);
    else if (board->stage == RETREATS)
        adjudicate_retreats(board, report);
    else
        adjudicate_adjustments(board, report);
}

void adjudicate_retreats(struct board *board, struct report *report)
{
    int arrivals[PROVINCES_END] = {0};
    EACH_PROVINCE (province)
        arrivals[province_of(report->entries[province].order.to)]++;

    EACH_PROVINCE (province) {
        struct report_entry *entry = &report->entries[province];
        struct unit unit = board->dislodged[province].unit;
        int to = entry->order.to;
        board->dislodged[province] = (struct dislodged){0};
        if (!to) {
            if (unit.kind)
                entry->order = (struct order){.verb = DISBAND, .unit = unit};
        } else if (arrivals[province_of(to)] > 1) {
            entry->result = RESULT_BOUNCED;
            entry->fate = FATE_DESTROYED;
        } else {
            board->units[province_of(to)] = (struct unit){unit.kind, unit.power, to};
        }
    }
}
