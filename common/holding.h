/* The long-lived things of which one address may hold only so many. */
#pragma once

#include <stdint.h>

enum holding {
    HOLDING_PERSISTENT, /* rooms of a persistent game */
    HOLDING_UNATTENDED, /* rooms of a game that runs with nobody connected */
    HOLDING_INSIDE,     /* what lasts inside one room, which its game counts */
    HOLDINGS,
};

/* A tag is stored in place of an address. It is too short to tell which: some 4,000 IPv4 addresses
 * share each one. */
enum { ADDRESS_TAG_MAX = 1 << 20 };

/* What one client's address may hold. */
struct allowance {
    uint32_t tag; /* from 1; or 0, and nothing is limited or counted */
    uint32_t most[HOLDINGS];
};
