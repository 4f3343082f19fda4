#include "node/ctl/nodes.h"

#include "common/field.h"
#include "common/keys.h"
#include "common/metrics/report.h"
#include "node/ctl/terminal.h"

#include <stdio.h>

bool nodes_lease(struct ctl *ctl, const char *id, struct node_lease *lease)
{
    json_t *text = ctl_call(ctl, "GET", key_of(ctl->program.prefix, "node", id).text);
    bool found = json_is_string(text) &&
                 node_lease_read(json_string_value(text), json_string_length(text), lease);
    json_decref(text);
    return found;
}

static bool has(const json_t *node, const char *key, const char *text)
{
    const char *own = field_text(node, key);
    return own && strcmp(own, text) == 0;
}

static bool is_meant(const json_t *node, const char *typed)
{
    return (*typed && strncmp(field_text(node, "id"), typed, strlen(typed)) == 0) ||
           (report_is_live(node) && (has(node, "host", typed) || has(node, "address", typed)));
}

void nodes_find(struct ctl *ctl, const char *typed, char id[NODE_ID_SIZE])
{
    struct node_lease lease;
    if (strlen(typed) == NODE_ID_SIZE - 1 && nodes_lease(ctl, typed, &lease)) {
        memcpy(id, typed, NODE_ID_SIZE);
        return;
    }
    json_t *report = ctl_report(ctl, 0), *node;
    size_t index, count = 0;
    json_array_foreach (json_object_get(report, "nodes"), index, node)
        if (is_meant(node, typed) && ++count == 1)
            snprintf(id, NODE_ID_SIZE, "%s", field_text(node, "id"));
    if (count != 1)
        program_fail("%s node answers to \"%s\"; parlorctl status lists their ids",
                     count ? "more than one" : "no", terminal_quote(typed));
    json_decref(report);
}
