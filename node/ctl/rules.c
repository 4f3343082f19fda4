#include "node/ctl/rules.h"

#include "node/shelf/edition.h"

#include <stdlib.h>

static void ignore_fault(void *unused, const char *game, const char *room, const char *problem)
{
}

struct script *rules_load_script(const struct bundle *bundle, struct buf *problem)
{
    struct script_limits limits = {0};
    const struct script_io io = {.cpu_us = edition_cpu_us, .report = ignore_fault};
    if (!settings_read(script_settings, &limits, getenv, problem))
        program_fail("%s", buf_text(problem));
    return edition_load(bundle, &limits, &io, problem);
}

void rules_fetch_edition(struct ctl *ctl, struct stock *stock, const char *edition)
{
    struct buf packed = {0}, problem = {0};
    struct bundle bundle;
    json_t *reply = ctl_call(ctl, "GET", key_games(ctl->program.prefix, "bundle:", edition).text);
    buf_add(&packed, json_string_value(reply), json_string_length(reply));
    json_decref(reply);
    if (!bundle_unpack(&bundle, edition, &packed))
        return;
    struct script *script = rules_load_script(&bundle, &problem);
    if (script)
        stock_fill(stock, stock_add(stock, bundle.name, edition), bundle, script);
    else
        bundle_free(&bundle);
    buf_free(&problem);
}
