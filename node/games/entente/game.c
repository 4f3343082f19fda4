/* Entente: seven powers, simultaneous orders. This file has its options and its struct game. */
#include "common/field.h"
#include "common/jw.h"
#include "common/mem.h"
#include "node/games/entente/bot_job.h"
#include "node/games/entente/commands.h"
#include "node/games/entente/phases.h"
#include "node/games/entente/view.h"

#include <stdlib.h>

enum { PHASE_SECONDS_DEFAULT = 5 * 60, PHASE_SECONDS_MAX = 24 * 60 * 60, LAST_YEAR_MAX = 2000 };

struct config {
    int64_t phase_min_ms;
};

static const struct setting settings[] = {
    {.name = "PARLOR_ENTENTE_PHASE_MIN",
     .type = SETTING_DURATION,
     .offset = offsetof(struct config, phase_min_ms),
     .fallback = "1m",
     .help = "the shortest phase that a game of Entente may have",
     .min = 1000,
     .max = 60 * 1000},
    {0},
};

static void *prepare(const void *config, const struct game_files *files, struct buf *problem)
{
    return xmemdup(config, sizeof(struct config));
}

static bool is_absent(const json_t *options, const char *key)
{
    const json_t *value = json_object_get(options, key);
    return !value || json_is_null(value);
}

static enum bot_level find_level(const char *name)
{
    for (int level = BOT_EASY; level <= BOT_HARD && name; level++)
        if (strcmp(name, campaign_level_name(level)) == 0)
            return level;
    return BOT_NONE;
}

static bool read_options(const json_t *options, int64_t seconds_min, struct campaign_options *read)
{
    *read = (struct campaign_options){
        .phase_seconds = PHASE_SECONDS_DEFAULT,
        .bots = is_absent(options, "bots") ? BOT_MEDIUM : find_level(field_text(options, "bots")),
        .power = atlas_find_power(field_text(options, "power")),
    };
    return read->bots && (read->power || is_absent(options, "power")) &&
           field_optional_int(options, "phase_seconds", seconds_min, PHASE_SECONDS_MAX,
                              &read->phase_seconds) &&
           field_optional_int(options, "last_year", FIRST_YEAR, LAST_YEAR_MAX, &read->last_year);
}

static const char *configure(const void *assets, const json_t *options, struct buf *out)
{
    const struct config *config = assets;
    struct campaign_options read;
    if (!read_options(options, config->phase_min_ms / 1000, &read))
        return "bad_message";
    jw_int(out, "phase_seconds", read.phase_seconds);
    if (read.last_year)
        jw_int(out, "last_year", read.last_year);
    else
        jw_string(out, "last_year", NULL);
    jw_string(out, "bots", campaign_level_name(read.bots));
    jw_string(out, "power", atlas_power_id(read.power));
    return NULL;
}

static void *create(const void *assets, const json_t *options)
{
    struct campaign_options read;
    if (!read_options(options, 1, &read))
        return NULL;
    struct campaign *campaign = xcalloc(1, sizeof *campaign);
    campaign->options = read;
    campaign->board = board_opening();
    EACH_POWER (power)
        campaign->rulers[power].bot = read.bots;
    return campaign;
}

static int64_t longest_wait_ms(const void *state)
{
    const struct campaign *campaign = state;
    return campaign->options.phase_seconds * 1000;
}

const struct game entente_game = {
    .name = "entente",
    .format = 1,
    .players_min = 1,
    .players_max = POWERS_END - 1,
    .seats_default = POWERS_END - 1,
    .unattended = true,

    .settings = settings,
    .config_size = sizeof(struct config),
    .prepare = prepare,
    .release_assets = free,
    .configure = configure,

    .create = create,
    .destroy = campaign_destroy,
    .save = campaign_save,
    .load = campaign_load,
    .facts = campaign_facts,
    .commands = entente_commands,

    .start = phases_start,
    .left = phases_left,
    .released = phases_released,
    .catch_up = entente_catch_up,
    .longest_wait_ms = longest_wait_ms,
    .question = bot_job_question,
    .think = bot_job_think,

    .view = entente_view,
    .private_view = entente_private_view,
    .result = entente_result,
    .history = entente_history,
    .describe = entente_describe,
};
