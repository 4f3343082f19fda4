/* Finding an address at which other machines may reach this one. Nothing is sent to find it. */
#pragma once

#include "common/setting.h"

/* `host` is numeric. */
bool host_is_loopback(const char *host);

/*
 * Sets `address->host` to an address of a running interface, for choice the one with the default
 * route. It is IPv4 unless there is none and `or_ipv6` is set. False, leaving `address` alone, if
 * the machine has only loopback and link-local addresses.
 */
bool own_address_guess(bool or_ipv6, struct address *address);
