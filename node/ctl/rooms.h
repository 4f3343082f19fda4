/* Finding every room in Redis. */
#pragma once

#include "node/ctl/ctl.h"

/* Each open room's stored_summary and "bytes", by code; the caller owns the array. `node` is the id
 * of the one whose rooms are wanted, or empty for all. */
json_t *rooms_list(struct ctl *ctl, const char *node);
