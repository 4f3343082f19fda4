/* The adjudicator: a pure function from a position and everyone's orders to the next position. */
#pragma once

#include "node/games/entente/rules/order.h"

enum order_result {
    RESULT_OK,
    RESULT_BOUNCED,   /* a move or retreat met equal or greater force */
    RESULT_CUT,       /* a support was attacked */
    RESULT_VOID,      /* the unit to be supported or convoyed did something else */
    RESULT_NO_CONVOY, /* a move by sea had no unbroken chain of fleets */
    RESULTS_END,
};

enum unit_fate { FATE_STANDS, FATE_DISLODGED, FATE_DESTROYED, FATES_END };

/* What was done in each province, by province. An entry whose order has no unit is unused. */
struct report {
    struct report_entry {
        struct order order; /* as carried out: a unit with no legal order holds, or disbands */
        uint8_t result;     /* enum order_result */
        uint8_t fate;       /* enum unit_fate */
    } entries[PROVINCES_END];
};

/*
 * Resolves the board's phase in place, but does not advance it. Illegal orders are ignored, as are
 * different legal orders for one unit. Nothing depends on the order of `orders`.
 */
void adjudicate(struct board *board, const struct order *orders, size_t count,
                struct report *report);

/* The three stages. `report` comes with the legal orders, each as legal_check left it. */
void adjudicate_movement(struct board *board, struct report *report);
void adjudicate_retreats(struct board *board, struct report *report);
void adjudicate_adjustments(struct board *board, struct report *report);
