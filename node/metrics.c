#include "node/metrics.h"

#include "common/metrics/metric.h"

#include <stdio.h>

static void add_rooms(json_t *sample, const char *game, int64_t lobby, int64_t playing)
{
    char labels[64];
    snprintf(labels, sizeof labels, "%s:lobby", game);
    sample_add_series(sample, METRIC_ROOMS, labels, lobby);
    snprintf(labels, sizeof labels, "%s:playing", game);
    sample_add_series(sample, METRIC_ROOMS, labels, playing);
}

void node_metrics_collect(json_t *sample, const struct host *host, const struct rules *rules)
{
    struct host_census census = host_census(host);
    sample_add(sample, METRIC_ROOMS, 0);
    for (int i = 0; i < rules->game_count; i++)
        add_rooms(sample, rules->games[i].game->name, 0, 0);
    const struct census_row *row;
    LIST_FOREACH (row, census.rooms, next)
        add_rooms(sample, row->name, row->lobby, row->playing);
    sample_add(sample, METRIC_CLIENTS, census.connections);
    sample_add(sample, METRIC_PLAYERS, census.players);

    const struct host_stats *stats = host_stats(host);
    sample_add(sample, METRIC_COMMANDS, stats->commands);
    sample_add_tally(sample, METRIC_REFUSALS, &stats->refusals);
    sample_add_histogram(sample, METRIC_COMMITS, &stats->commits);
    sample_add(sample, METRIC_ROOMS_CREATED, stats->rooms_created);
    sample_add(sample, METRIC_ADOPTIONS, stats->adoptions);
    sample_add(sample, METRIC_WAKINGS, stats->wakings);
    sample_add(sample, METRIC_ROOMS_CLOSED, stats->rooms_closed);
    sample_add(sample, METRIC_HANDOVERS, stats->handovers);
    sample_add(sample, METRIC_RESULTS, stats->results);
    sample_add(sample, METRIC_ROOMS_LOST, stats->rooms_lost);
    sample_add(sample, METRIC_FENCED_WRITES, stats->fenced_writes);
    sample_add(sample, METRIC_BREAKS, stats->breaks);
    sample_add(sample, METRIC_SET_ASIDE, stats->set_aside);
}

void node_metrics_collect_scripts(json_t *sample, struct stock *stock, struct faults *faults)
{
    struct tally by_game = faults_by_game(faults);
    sample_add_tally(sample, METRIC_SCRIPT_FAULTS, &by_game);
    sample_add(sample, METRIC_EDITIONS, 0);
    STOCK_FOREACH (edition, stock)
        if (edition->state == EDITION_READY)
            sample_add_series(sample, METRIC_EDITIONS, edition->name, 1);
}
