/*
 * Looks names up without blocking. Each name server is asked for each family of address, all at
 * once, so that neither a dead server nor a query that is never answered holds up the rest.
 * (libevent alone takes servers in turn, and waits seconds for both families.)
 */
#pragma once

#include "common/setting.h"

#include <event2/event.h>
#include <sys/socket.h>

struct resolver;
struct lookup;

/* Reads /etc/resolv.conf and /etc/hosts. Borrows `base`. */
struct resolver *resolver_new(struct event_base *base);
/* Every look-up must have ended or been cancelled, and `base` have run once since. */
void resolver_free(struct resolver *resolver);

/* `found` is borrowed for the call, and is NULL if the name is not known. */
typedef void lookup_fn(void *context, const struct sockaddr *found, socklen_t length);

/* Calls `done` once, from the loop, which ends the look-up. If the name has several addresses,
 * `pick` chooses among them, IPv4 first. */
struct lookup *lookup_start(struct resolver *resolver, const struct address *address, unsigned pick,
                            lookup_fn *done, void *context);
void lookup_cancel(struct lookup *lookup);
