/* Seen means saved: what a room has said waits here until Redis has the entries made before it. */
#pragma once

#include "node/host/gateways.h"

struct outbox;

/* Borrows `gateways`. */
struct outbox *outbox_new(struct gateways *gateways);
void outbox_free(struct outbox *outbox);

/* Copies the frame, to wait for the log entry with this index. Indexes must not fall. */
void outbox_put(struct outbox *outbox, int64_t index, struct return_address to,
                struct link_frame frame);
/* Sends the frames that waited for entries up to this one. */
void outbox_send(struct outbox *outbox, int64_t stored_index);
/* Sends a bounce in place of each frame, since its entry may never be stored. */
void outbox_bounce(struct outbox *outbox);
