#include "node/ctl/overview.h"

#include "common/field.h"
#include "common/mem.h"
#include "common/metrics/report.h"
#include "node/ctl/grid.h"

#include <inttypes.h>
#include <stdio.h>

struct cell {
    char text[32];
};

static struct cell count_cell(const json_t *sample, enum metric_id id)
{
    struct cell cell;
    snprintf(cell.text, sizeof cell.text, "%" PRId64, sample_get(sample, id));
    return cell;
}

static struct cell span_cell(int64_t seconds)
{
    static const struct {
        int64_t seconds;
        char unit;
    } units[] = {{86400, 'd'}, {3600, 'h'}, {60, 'm'}, {1, 's'}};
    int i = 0;
    while (units[i].seconds > 1 && seconds < 2 * units[i].seconds)
        i++;
    struct cell cell;
    snprintf(cell.text, sizeof cell.text, "%" PRId64 "%c", seconds / units[i].seconds,
             units[i].unit);
    return cell;
}

static const char *text_of(const json_t *process, const char *key)
{
    const char *text = field_text(process, key);
    return text ? text : "-";
}

static void write_table(struct buf *out, json_t *report, const char *list, const char *heads,
                        const enum metric_id columns[3])
{
    struct grid grid = {0};
    size_t index;
    json_t *process;
    grid_row(&grid, "%s\tLAG\tMEMORY\tUP\tVERSION\tHOST", heads);
    json_array_foreach (json_object_get(report, list), index, process) {
        const json_t *sample = json_object_get(process, "metrics");
        const char *address = field_text(process, "address");
        buf_printf(&grid.cells, "%s\t%s\t", text_of(process, "id"), text_of(process, "state"));
        if (!report_is_live(process)) {
            json_int_t silent_ms = json_integer_value(json_object_get(report, "at_ms")) -
                                   json_integer_value(json_object_get(process, "reported_at_ms"));
            grid_row(&grid, "last heard %s ago, from %s", span_cell(silent_ms / 1000).text,
                     text_of(process, "host"));
            continue;
        }
        for (int i = 0; i < 3; i++)
            buf_printf(&grid.cells, "%s\t", count_cell(sample, columns[i]).text);
        grid_row(&grid, "%.1fms\t%" PRId64 "MB\t%s\t%s\t%s%s%s",
                 (double)sample_get(sample, METRIC_LOOP_LAG) / 1000,
                 sample_get(sample, METRIC_MEMORY) >> 20,
                 span_cell(sample_get(sample, METRIC_UPTIME)).text, text_of(process, "version"),
                 text_of(process, "host"), address ? " " : "", address ? address : "");
    }
    buf_add_byte(out, '\n');
    grid_write(&grid, out);
}

static int64_t count_live(json_t *processes)
{
    size_t index;
    int64_t count = 0;
    json_t *process;
    json_array_foreach (processes, index, process)
        count += report_is_live(process);
    return count;
}

static void write_count(struct buf *out, int64_t count, const char *noun, const char *after)
{
    buf_printf(out, "%" PRId64 " %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

/* "5 (pong:lobby 2, pong:playing 3)" */
static void write_series(struct buf *out, json_t *sample, enum metric_id id)
{
    const char *field, *separator = " (";
    json_t *value;
    buf_add_text(out, count_cell(sample, id).text);
    json_object_foreach (sample, field, value) {
        const char *labels = strchr(field, ':');
        if (!labels || metric_of_field(field) != &metrics[id] || !json_integer_value(value))
            continue;
        buf_printf(out, "%s%s %" JSON_INTEGER_FORMAT, separator, labels + 1,
                   json_integer_value(value));
        separator = ", ";
    }
    buf_add_text(out, *separator == ',' ? ")\n" : "\n");
}

static void write_shards(struct buf *out, const json_t *shards)
{
    size_t index;
    const json_t *shard;
    json_array_foreach (shards, index, shard) {
        int64_t slots = 0, used;
        field_int(shard, "slots", 0, INT64_MAX, &slots);
        buf_printf(out, "  Shard %s: ", field_text(shard, "address"));
        write_count(out, slots, "slot", "");
        if (!json_is_true(json_object_get(shard, "up")))
            buf_add_text(out, ", away or refusing writes, so its rooms stand still");
        else if (field_int(shard, "used_bytes", 0, INT64_MAX, &used))
            buf_printf(out, ", %.1fMB", (double)used / (1 << 20));
        buf_add_byte(out, '\n');
    }
}

static void write_redis(struct buf *out, const json_t *redis)
{
    const char *policy = field_text(redis, "policy");
    int64_t used, max;
    if (field_int(redis, "used_bytes", 0, INT64_MAX, &used)) {
        buf_printf(out, "Redis: %.1fMB", (double)used / (1 << 20));
        if (field_int(redis, "max_bytes", 1, INT64_MAX, &max))
            buf_printf(out, " of %.1fMB", (double)max / (1 << 20));
        buf_add_byte(out, '\n');
    }
    write_shards(out, json_object_get(redis, "shards"));
    if (json_is_true(json_object_get(redis, "full")))
        buf_add_text(out,
                     "Warning: Redis is full, so rooms stand still and nodes seem lost.\n"
                     "  Raise its maxmemory, or close rooms: parlorctl rooms gives their sizes.\n");
    if (!policy)
        buf_add_text(out, "Warning: Redis does not say whether it evicts keys.\n"
                          "  Make sure that its maxmemory-policy is noeviction, or allow INFO.\n");
    else if (json_is_true(json_object_get(redis, "may_evict")))
        buf_printf(out,
                   "Warning: Redis's maxmemory-policy is %s, so it deletes rooms when it is full.\n"
                   "  Set it to noeviction.\n",
                   policy);
}

static void write_aside(struct buf *out, const json_t *report)
{
    int64_t count;
    if (!field_int(report, "rooms_aside", 1, INT64_MAX, &count))
        return;
    buf_add_text(out, "Warning: ");
    write_count(out, count, "room", " set aside. See parlorctl rooms --aside.\n");
}

void overview_write_processes(struct buf *out, json_t *report)
{
    json_t *now = json_object_get(report, "now");
    write_count(out, count_live(json_object_get(report, "nodes")), "node", ", ");
    write_count(out, count_live(json_object_get(report, "gateways")), "gateway", ", ");
    write_count(out, sample_get(now, METRIC_SOCKETS), "socket", "\nRooms: ");
    write_series(out, now, METRIC_ROOMS);
    buf_add_text(out, "Players: ");
    write_series(out, now, METRIC_PLAYERS);
    write_redis(out, json_object_get(report, "redis"));
    write_aside(out, report);
    write_table(out, report, "nodes", "NODE\tSTATE\tROOMS\tCLIENTS\tADOPTED",
                (enum metric_id[]){METRIC_ROOMS, METRIC_CLIENTS, METRIC_ADOPTIONS});
    write_table(out, report, "gateways", "GATEWAY\tSTATE\tSOCKETS\tRECOVERING\tLINKS",
                (enum metric_id[]){METRIC_SOCKETS, METRIC_RECOVERING, METRIC_LINKS});
}

static void write_latency(struct buf *out, const json_t *totals)
{
    struct histogram histogram = sample_get_histogram(totals, METRIC_COMMITS);
    int64_t count = sample_get(totals, METRIC_COMMITS), within = 0;
    buf_printf(out, "%" PRId64, count);
    if (count) {
        int bucket = 0;
        while (bucket < HISTOGRAM_BOUNDS && (within += histogram.counts[bucket]) * 100 < count * 99)
            bucket++;
        buf_printf(out, " (mean %.2fms", (double)histogram.sum_us / (double)count / 1000);
        if (bucket < HISTOGRAM_BOUNDS)
            buf_printf(out, ", 99%% within %gms", (double)histogram_bounds_us[bucket] / 1000);
        buf_add_byte(out, ')');
    }
    buf_add_byte(out, '\n');
}

void overview_write_totals(struct buf *out, json_t *report)
{
    static const enum metric_id shown[] = {
        METRIC_COMMANDS,  METRIC_COMMITS,       METRIC_REFUSALS, METRIC_LIMITED,
        METRIC_ADOPTIONS, METRIC_FENCED_WRITES, METRIC_BREAKS,   METRIC_SET_ASIDE,
    };
    json_t *totals = json_object_get(report, "totals");
    struct grid grid = {0};
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        buf_printf(&grid.cells, "%s\t", metrics[shown[i]].field);
        if (shown[i] == METRIC_COMMITS)
            write_latency(&grid.cells, totals);
        else
            write_series(&grid.cells, totals, shown[i]);
    }
    buf_add_text(out, "\nTOTALS\n");
    grid_write(&grid, out);
}
