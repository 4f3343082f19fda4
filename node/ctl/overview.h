/* The cluster's report as text, for `status` and `top`. */
#pragma once

#include "common/buf.h"

#include <jansson.h>

/* Headline figures and warnings, then a table of nodes and one of gateways. */
void overview_write_processes(struct buf *out, json_t *report);
void overview_write_totals(struct buf *out, json_t *report);
