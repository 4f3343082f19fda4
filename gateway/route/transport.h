/* What a session needs of the socket that it serves, whether that is a WebSocket or telnet. */
#pragma once

#include "common/holding.h"

#include <stdbool.h>
#include <stddef.h>

enum attempt {
    ATTEMPT_CREATE, /* create or quick: it may make a room */
    ATTEMPT_ENTER,  /* join, resume or watch: it may be a guess at a code */
};

/* No callback may call back into the session. To close a client, do so after the callback. */
struct transport {
    /* `json` is borrowed. A view may be dropped unsent if a later view is sent. */
    void (*send)(void *client, const char *json, size_t length, bool is_view);
    /* This gateway cannot reach the room, though another may: close the socket (1013). */
    void (*cut_off)(void *client);
    /* False refuses the attempt as `rate_limited`. */
    bool (*allow)(void *client, enum attempt attempt);
    /* The client gave a wrong code, token or password. */
    void (*guessed_wrong)(void *client);
    /* Optional, as a pair. What the client's address may hold; and that it was refused one more. */
    struct allowance (*allowance)(void *client);
    void (*over_limit)(void *client, enum holding holding);
};
