/* What a node reports of itself. */
#pragma once

#include "node/host/host.h"
#include "node/shelf/faults.h"
#include "node/shelf/stock.h"

void node_metrics_collect(json_t *sample, const struct host *host, const struct rules *rules);
void node_metrics_collect_scripts(json_t *sample, struct stock *stock, struct faults *faults);
