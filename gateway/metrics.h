/* What a gateway reports of itself. */
#pragma once

#include <jansson.h>

/* A publisher_collect_fn, for a struct gateway. */
void gateway_metrics_collect(void *gateway, json_t *sample);
