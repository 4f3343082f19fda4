/* Orders, and how they are read and written. Nothing here looks at a board: see legal.h. */
#pragma once

#include "common/buf.h"
#include "node/games/entente/rules/board.h"

/* A retreat is a MOVE. */
enum order_verb { HOLD, MOVE, SUPPORT, CONVOY, BUILD, DISBAND };

struct order {
    uint8_t verb;
    struct unit unit;  /* its kind is NO_UNIT if that was not written */
    struct unit other; /* the unit that is supported or convoyed */
    uint8_t to;        /* NOWHERE in a support to hold */
    bool via_convoy;
};

/* Why some text is no order. */
struct order_fault {
    const char *reason; /* "unknown_place", "ambiguous_place", "unknown_coast" or "unreadable" */
    const char *at;     /* where in the text the trouble starts */
};

/*
 * Reads an order as players write it: "A Par-Bur", "mar s par - bur", "Fleet North Sea convoys
 * London to Norway", "build F stp/nc". Leaves `unit.power` as NEUTRAL. `fault` may be NULL.
 */
bool order_parse(const char *text, struct order *order, struct order_fault *fault);

/* Reads a unit alone, such as "F spa/nc", whose kind must be written. */
bool order_parse_unit(const char *text, struct unit *unit, struct order_fault *fault);

/* Append the one spelling that is sent and stored, such as "A mar S A par - bur". */
void order_write(struct buf *out, const struct order *order);
void order_write_unit(struct buf *out, struct unit unit);
