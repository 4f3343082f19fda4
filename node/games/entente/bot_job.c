#include "node/games/entente/bot_job.h"

#include "common/mem.h"
#include "node/games/entente/bot/strategy.h"
#include "node/games/entente/phases.h"

#include <stdlib.h>

struct bot_job {
    struct job job;
    struct board board;
    struct rng rng;
    enum bot_level levels[POWERS_END]; /* BOT_NONE for a power that is not to be planned for */
    struct strategy strategies[POWERS_END];
};

static void run(struct job *job)
{
    static const enum skill skills[] = {
        [BOT_EASY] = SKILL_QUICK, [BOT_MEDIUM] = SKILL_FAIR, [BOT_HARD] = SKILL_STRONG};
    struct bot_job *bot_job = (struct bot_job *)job;
    EACH_POWER (power)
        if (bot_job->levels[power])
            strategy_choose(&bot_job->board, power, skills[bot_job->levels[power]], &bot_job->rng,
                            &bot_job->strategies[power]);
}

static const char *finish(const void *state, struct table *table, struct job *job)
{
    const struct bot_job *bot_job = (struct bot_job *)job;
    EACH_POWER (power) {
        if (!bot_job->levels[power])
            continue;
        EACH_PROVINCE (province)
            if (bot_job->strategies[power].orders[province].unit.kind)
                phases_hold(table, -power, &bot_job->strategies[power].orders[province]);
        barrier_mark(table, -power);
    }
    table_record(table, CAMPAIGN_FACT(FACT_PLANNED, .n = {0}));
    return NULL;
}

static void destroy(struct job *job)
{
    free(job);
}

int64_t bot_job_question(const void *state)
{
    const struct campaign *campaign = state;
    return campaign->bots_due ? campaign->question : 0;
}

struct job *bot_job_think(const void *state, struct table *table)
{
    const struct campaign *campaign = state;
    struct bot_job *bot_job = xcalloc(1, sizeof *bot_job);
    bot_job->job = (struct job){.run = run, .finish = finish, .destroy = destroy};
    bot_job->board = campaign->board;
    bot_job->rng.state = table_seed(table);
    EACH_POWER (power)
        if (campaign->bots_due & 1 << power)
            bot_job->levels[power] = campaign->rulers[power].bot;
    return &bot_job->job;
}
