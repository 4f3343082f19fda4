/* What a node reports of itself. */
#pragma once

#include "node/host/host.h"

void node_metrics_collect(json_t *sample, const struct host *host, const struct rules *rules);
