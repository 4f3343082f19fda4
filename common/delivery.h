/* Flags on what a room sends to a client, so that the gateway need not parse the messages. */
#pragma once

enum { TOKEN_HASH_SIZE = 16 };

enum delivery_flag {
    DELIVERY_ANSWER = 1 << 0, /* answers the admission or message that the client has in flight */
    DELIVERY_VIEW = 1 << 1,   /* the first message is a `room`, which a later one makes stale */
    DELIVERY_OUT = 1 << 2,    /* the client is not, or no longer, in the room */
    DELIVERY_GUESS = 1 << 3,  /* a wrong code, token or password */
    /* With DELIVERY_OUT, and for the gateway alone: */
    DELIVERY_TAKEN = 1 << 4,   /* the code is in use: retry the create or quick with another */
    DELIVERY_LATER = 1 << 5,   /* the waiting player is cut off: retry the quick shortly */
    DELIVERY_REQUEUE = 1 << 6, /* the text is a `quick` to retry with, in another room */
    /* From link version 2: */
    DELIVERY_LIMITED = 1 << 7, /* the sender's address holds all that it may inside this room */
};
