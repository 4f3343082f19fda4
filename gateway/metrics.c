#include "gateway/metrics.h"

#include "common/metrics/metric.h"
#include "gateway/gateway.h"
#include "gateway/route/router.h"

void gateway_metrics_collect(void *gateway, json_t *sample)
{
    const struct gateway *self = gateway;
    sample_add(sample, METRIC_SOCKETS, self->limits->sockets);
    sample_add(sample, METRIC_SOCKETS_OPENED, self->traffic.connections);
    for (int limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++)
        sample_add_series(sample, METRIC_LIMITED, limit_names[limit], self->limits->reached[limit]);

    const struct router_stats *stats = router_stats(self->router);
    sample_add(sample, METRIC_RECOVERING, stats->recovering);
    sample_add(sample, METRIC_LINKS, stats->links);
    sample_add_tally(sample, METRIC_REFUSALS, &stats->refusals);
}
