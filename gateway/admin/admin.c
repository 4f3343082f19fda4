#include "gateway/admin/admin.h"

#include "common/mem.h"
#include "common/metrics/report.h"
#include "gateway/admin/prometheus.h"
#include "gateway/web/files.h"

#include <stdlib.h>

/* Reports share the gateway's connection to Redis, so requests beyond these few get a 503. */
enum { REPORTS_MAX = 32, PAGE_HISTORY_SECONDS = 180 };

struct admin {
    struct redis *redis;
    const char *prefix;
    struct buf page_folder;
    int reports;
};

typedef void answer_fn(struct http_request *request, json_t *report);

struct waiting {
    struct admin *admin;
    struct http_request *request;
    answer_fn *answer;
};

/* Without Redis this is still a 200, so that an alert can tell that from a missing gateway. */
static void answer_metrics(struct http_request *request, json_t *report)
{
    struct buf text = {0};
    prometheus_write(&text, report);
    http_answer(request, 200, "text/plain; version=0.0.4; charset=utf-8", text.data, text.length);
    buf_free(&text);
}

static void answer_status(struct http_request *request, json_t *report)
{
    char *text = report ? json_dumps(report, JSON_COMPACT) : NULL;
    if (text)
        http_answer(request, 200, "application/json", text, strlen(text));
    else
        http_answer_text(request, 503, "Redis cannot be read");
    free(text);
}

static void on_report(void *context, json_t *report)
{
    struct waiting *waiting = context;
    waiting->admin->reports--;
    waiting->answer(waiting->request, report);
    free(waiting);
}

static void report_for(struct admin *admin, struct http_request *request, int history,
                       answer_fn *answer)
{
    if (admin->reports == REPORTS_MAX) {
        http_answer_text(request, 503, "too many requests wait for Redis");
        return;
    }
    struct waiting *waiting = xcalloc(1, sizeof *waiting);
    *waiting = (struct waiting){admin, request, answer};
    admin->reports++;
    report_read(admin->redis, admin->prefix, history, on_report, waiting);
}

static void on_request(void *context, struct http_request *request)
{
    struct admin *admin = context;
    const char *path = request->path;
    if (strcmp(path, "/metrics") == 0)
        report_for(admin, request, 0, answer_metrics);
    else if (strcmp(path, "/status.json") == 0)
        report_for(admin, request, PAGE_HISTORY_SECONDS, answer_status);
    else if (strcmp(path, "/") == 0 || strncmp(path, "/_app/", strlen("/_app/")) == 0)
        files_serve(request, buf_text(&admin->page_folder), "index.html");
    else
        http_answer_text(request, 404, "not found: this port has /, /metrics and /status.json");
}

struct admin *admin_open(struct http *http, const struct address *address, struct redis *redis,
                         const char *prefix)
{
    struct admin *admin = xcalloc(1, sizeof *admin);
    *admin = (struct admin){.redis = redis, .prefix = prefix};
    program_data_path(&admin->page_folder, "ops");
    if (*address->host)
        http_listen(http, (struct http_site){.name = "admin",
                                             .setting = "PARLOR_ADMIN_LISTEN",
                                             .address = address,
                                             .context = admin,
                                             .on_request = on_request});
    return admin;
}

void admin_free(struct admin *admin)
{
    buf_free(&admin->page_folder);
    free(admin);
}
