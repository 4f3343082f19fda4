/* The node's link port: gateways' connections, cut into frames for the host. */
#pragma once

#include "common/io/loop.h"
#include "node/host/host.h"

enum {
    LINK_STRANGERS_MAX = 256, /* connections yet to show the key; one more displaces the oldest */
    LINK_HELLO_MS = 5000,     /* after which such a connection is closed */
};

struct links;

/* Listens, or ends the process with a message. Call links_serve before the loop runs. */
struct links *links_open(struct loop *loop, const struct address *address);
void links_serve(struct links *links, struct host *host);
void links_close(struct links *links);

/* The address that was bound. */
struct address links_address(const struct links *links);

/* For struct host_io. */
void links_send(void *unused, void *conn, const char *bytes, size_t length);
void links_hang_up(void *unused, void *conn);
