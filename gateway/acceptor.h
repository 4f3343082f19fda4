/*
 * A listener that turns connections away when descriptors run low, keeping some for links and
 * Redis.
 */
#pragma once

#include "gateway/gateway.h"

struct acceptor;

struct acceptor_spec {
    const char *name;    /* for the log: "web" */
    const char *setting; /* the variable that `address` came from */
    const struct address *address;
    const char *busy; /* written to a connection for which no descriptor can be spared */
    /* Takes over `fd`, which does not block and has Nagle's algorithm off. */
    void (*on_accept)(void *context, int fd, struct ip peer);
    void *context;
};

/* Logs `listening`, or ends the process with a message that says what to do. */
struct acceptor *acceptor_open(struct gateway *gateway, struct acceptor_spec spec);
void acceptor_free(struct acceptor *acceptor);

/* Writes `text` if that would not block, and closes `fd`. */
void acceptor_turn_away(int fd, const char *text);

/* How many players' sockets fit under the limit on open files, with room left for the rest. */
int64_t acceptor_capacity(void);
