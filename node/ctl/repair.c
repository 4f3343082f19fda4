#include "node/ctl/repair.h"

#include "common/keys.h"
#include "common/mem.h"
#include "common/minmax.h"

#include <inttypes.h>
#include <stdio.h>

static const char script[] = {
#include "repair.lua.inc"
    0};

/* The caller owns the result. */
static json_t *run_on_room(struct ctl *ctl, struct code code, const char *op, const char *argument)
{
    const char *prefix = ctl->program.prefix;
    return ctl_call(ctl, "EVAL", script, "3", key_room(prefix, code, "lease").text,
                    key_room(prefix, code, "log").text, key_room(prefix, code, "faults").text, op,
                    argument);
}

static void unlist(struct ctl *ctl, const char *list, struct code code)
{
    json_decref(ctl_call(ctl, "SREM", key_plain(ctl->program.prefix, list).text, code.text));
}

json_t *repair_close(struct ctl *ctl, struct code code)
{
    static const char *const lists[] = {"worlds", "unattended", "aside"};
    char life[24];
    snprintf(life, sizeof life, "%" PRId64, ctl->room_ttl_ms);
    json_t *lease = run_on_room(ctl, code, "close", life);
    /* Also for a room that is gone, in case an earlier run was cut short here. */
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        unlist(ctl, lists[i], code);
    if (json_is_string(lease))
        return lease;
    json_decref(lease);
    return NULL;
}

bool repair_restore(struct ctl *ctl, struct code code, const char *lease)
{
    json_t *reply = run_on_room(ctl, code, "restore", lease);
    bool restored = json_integer_value(reply);
    json_decref(reply);
    if (restored)
        unlist(ctl, "aside", code);
    return restored;
}

void repair_list_unattended(struct ctl *ctl, struct code code)
{
    const char *prefix = ctl->program.prefix;
    json_t *left = ctl_call(ctl, "PTTL", key_room(prefix, code, "log").text);
    char life[24];
    snprintf(life, sizeof life, "%" PRId64, max_of(json_integer_value(left), ctl->room_ttl_ms));
    json_decref(left);
    json_decref(ctl_call(ctl, "EVAL", script, "1", key_plain(prefix, "unattended").text, "list",
                         code.text, life));
}
