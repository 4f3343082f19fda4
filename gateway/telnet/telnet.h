/*
 * The telnet door. Bytes pass through these on their way to a session, and back:
 *
 *     caller (socket, limits, proxy) ── terminal (telnet) ── keyboard, screen ── console (JSON)
 *
 * All but the caller are pure.
 */
#pragma once

#include "gateway/gateway.h"

struct telnet_door;

/* Borrows `gateway`. Call before cluster_open. */
struct telnet_door *telnet_door_new(struct gateway *gateway);
/* Opens PARLOR_TELNET_LISTEN, unless it is off. The gateway must have its router. */
void telnet_door_listen(struct telnet_door *door);

/* Closes the port, and asks every caller to connect again. */
void telnet_door_drain(struct telnet_door *door);
bool telnet_door_is_drained(const struct telnet_door *door);

/* Call after the loop has stopped, and before the router is freed. */
void telnet_door_free(struct telnet_door *door);
