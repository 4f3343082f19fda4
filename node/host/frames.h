/* Between a link's frames and a room's inputs and deliveries. */
#pragma once

#include "common/link.h"
#include "node/room/room.h"

/* The frame's text as JSON, which the caller owns, or NULL. */
json_t *frame_message(const struct link_frame *frame);

/* As frame_message, but a text too long to parse on the loop stands as {"t":"unread"}. Only an
 * operator can send one, and it is all that a room which does not exist needs to know of it. */
json_t *frame_gist(const struct link_frame *frame);

/* Borrows both. The frame is a MESSAGE, or names a room. */
struct input frame_input(const struct link_frame *frame, const json_t *message);

/* The text of the BOUNCE_UNCOUNTED that answers a frame which would make a room of this game; or
 * NULL if it may go ahead. */
const char *frame_uncounted_room(const struct link_frame *frame, const struct game *founds);

/* Borrows the output's text. `v` is the room's version. */
struct link_frame frame_of_delivery(const struct output *output, const struct delivery *delivery,
                                    int64_t v);
