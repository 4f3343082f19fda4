/* State machines list, for each state, the set of states that may follow it. */
#pragma once

#include <assert.h>

#define TO(state) (1U << (state))

/* `allowed` is an array of such sets, by state. */
#define assert_transition(allowed, from, to) assert((allowed)[from] & TO(to))
