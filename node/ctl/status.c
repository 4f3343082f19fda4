/* parlorctl status, and health. */
#include "common/field.h"
#include "common/metrics/report.h"
#include "node/ctl/commands.h"
#include "node/ctl/overview.h"
#include "node/ctl/terminal.h"

#include <unistd.h>

int status_command(struct ctl *ctl, char **arguments)
{
    json_t *report = ctl_report(ctl, 0);
    if (ctl->json) {
        terminal_print_json(report);
    } else {
        struct buf text = {0};
        overview_write_processes(&text, report);
        overview_write_totals(&text, report);
        terminal_print(text.data, text.length);
        buf_free(&text);
    }
    json_decref(report);
    return 0;
}

static bool any_works_on(json_t *processes, const char *host)
{
    size_t index;
    json_t *process;
    json_array_foreach (processes, index, process) {
        const char *its_host = field_text(process, "host");
        if (report_is_live(process) && its_host && strcmp(its_host, host) == 0)
            return true;
    }
    return false;
}

int health_command(struct ctl *ctl, char **arguments)
{
    char host[65] = "";
    gethostname(host, sizeof host - 1);
    json_t *report = ctl_report(ctl, 0);
    if (!any_works_on(json_object_get(report, "nodes"), host) &&
        !any_works_on(json_object_get(report, "gateways"), host))
        program_fail("Redis knows of no working node or gateway on %s", host);
    terminal_printf("ok\n");
    json_decref(report);
    return 0;
}
