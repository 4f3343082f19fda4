/*
 * What a step sends. A parcel is all that one client gets from one step, and is delivered whole:
 * its view, then its events, then its last word (an error, a page of history or a `bye`). Handlers
 * only add to parcels; output_send, at the step's end, is the one place that writes views.
 */
#pragma once

#include "node/room/state.h"

void output_begin(struct table *table);
void output_send(struct table *table);

/* Makes `client_id` the one that this step answers. `viewer` is NULL if it is not in the room. */
void output_answer(struct table *table, uint64_t client_id, struct viewer *viewer, int player);
/* The client being answered is now in the room as `viewer`, and is owed a view. */
void output_welcome(struct table *table, struct viewer *viewer, int player);
/* Adds DELIVERY_* flags to the answer. */
void output_flag(struct table *table, unsigned flags);
/* The command will be answered by a later step. */
void output_defer_answer(struct table *table);

/* Makes the answer's last word {"t":TYPE}, with the members written to table_detail. */
void output_reply(struct table *table, const char *type);
void output_refusal(struct table *table, const char *code);
/* Copies the output's `refusal`, which may belong to an edition that is about to be given back. */
void output_keep_refusal(struct table *table);

/* Sends a client out of the room: `viewer`'s or, if that is NULL, the one being answered. */
void output_part(struct table *table, struct viewer *viewer, int player, enum parting reason);
