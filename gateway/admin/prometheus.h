/* The cluster's report in Prometheus's text format. */
#pragma once

#include "common/buf.h"

#include <jansson.h>

/* `report` is borrowed, and is NULL if Redis could not be read. */
void prometheus_write(struct buf *out, json_t *report);
