/*
 * What a step sends. Handlers only add to parcels, one for each connection; post_send, at the
 * step's end, is the one place that writes views. A parcel's messages go together or not at all:
 * its view, then its events, then its last word (an error, a page of history or a `bye`).
 */
#pragma once

#include "node/room/state.h"

void post_begin(struct table *table);
void post_send(struct table *table);

/* Makes `conn` the one that this step answers. `viewer` is NULL if it is not in the room. */
void post_answer(struct table *table, uint64_t conn, struct viewer *viewer, int player);
/* The connection being answered is now in the room as `viewer`, and is owed a view. */
void post_welcome(struct table *table, struct viewer *viewer, int player);
/* Adds DELIVERY_* flags to the answer. */
void post_flag(struct table *table, unsigned flags);
/* The command will be answered by a later step. */
void post_hold_answer(struct table *table);

/* Makes the answer's last word {"t":TYPE}, with the members written to table_detail. */
void post_reply(struct table *table, const char *type);
void post_refusal(struct table *table, const char *code);

/* Sends a connection out of the room: `viewer`'s or, if that is NULL, the one being answered. */
void post_part(struct table *table, struct viewer *viewer, int player, enum parting reason);
