/* Where metrics are kept. Every one of these keys expires. */
#pragma once

#include "common/keys.h"

/* A `kind` for key_of. The keys that one script changes together share its hash tag. */
#define METRICS_CLUSTER "cluster:{stats}"

/* How long a process that died stays among the members. */
enum { METRICS_LINGER_MS = 60000 };
