/* A listening TCP port that stays calm when descriptors run out. */
#pragma once

#include "gateway/gateway.h"

struct listener;

struct listener_spec {
    const char *door;    /* for the log: "web" */
    const char *setting; /* the variable that `address` came from */
    const struct address *address;
    const char *busy; /* said to a client for whom no descriptor can be spared */
    /* Takes over `fd`, which does not block and has Nagle's algorithm off. */
    void (*on_accept)(void *context, int fd, struct ip peer);
    void *context;
};

/* Logs `listening`, or ends the process with a message that says what to do. */
struct listener *listener_open(struct gateway *gateway, struct listener_spec spec);
void listener_free(struct listener *listener);

/* Says `text` if that takes no waiting, and closes `fd`. */
void listener_turn_away(int fd, const char *text);

/* How many players' sockets fit under the limit on open files, with room left for the rest. */
int64_t listener_capacity(void);
