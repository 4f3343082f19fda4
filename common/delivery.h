/* What a room tells a gateway about the messages that it delivers, so that it need not read them.
 */
#pragma once

enum { TOKEN_HASH_SIZE = 16 };

enum delivery_flag {
    DELIVERY_ANSWER = 1 << 0, /* answers the entry or message that the connection has in flight */
    DELIVERY_VIEW = 1 << 1,   /* the first message is a `room`, which a later one makes stale */
    DELIVERY_OUT = 1 << 2,    /* the connection is not, or no longer, in the room */
    DELIVERY_GUESS = 1 << 3,  /* a wrong code, token or password */
    /* With DELIVERY_OUT, and for the gateway alone: */
    DELIVERY_TAKEN = 1 << 4,   /* this code will not do for a create or quick match; take another */
    DELIVERY_LATER = 1 << 5,   /* the player who waits here is cut off; try again shortly */
    DELIVERY_REQUEUE = 1 << 6, /* the text is a `quick` message to enter with, somewhere else */
};
