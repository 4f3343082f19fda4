/* The cluster's report as text, for `status` and `top`. */
#pragma once

#include "common/buf.h"

#include <jansson.h>

/* A line of headline figures, then a table of nodes and one of gateways. */
void overview_write_processes(struct buf *out, json_t *report);
void overview_write_totals(struct buf *out, json_t *report);
