#include "node/games/entente/council.h"

#include "common/mem.h"
#include "node/games/entente/bot/strategy.h"
#include "node/games/entente/phases.h"

#include <stdlib.h>

struct council {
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
    struct council *council = (struct council *)job;
    EACH_POWER (power)
        if (council->levels[power])
            strategy_choose(&council->board, power, skills[council->levels[power]], &council->rng,
                            &council->strategies[power]);
}

static const char *finish(const void *state, struct table *table, struct job *job)
{
    const struct council *council = (struct council *)job;
    EACH_POWER (power) {
        if (!council->levels[power])
            continue;
        EACH_PROVINCE (province)
            if (council->strategies[power].orders[province].unit.kind)
                phases_hold(table, -power, &council->strategies[power].orders[province]);
        barrier_mark(table, -power);
    }
    table_record(table, CAMPAIGN_FACT(FACT_PLANNED, .n = {0}));
    return NULL;
}

static void destroy(struct job *job)
{
    free(job);
}

int64_t council_question(const void *state)
{
    const struct campaign *campaign = state;
    return campaign->council ? campaign->question : 0;
}

struct job *council_think(const void *state, struct table *table)
{
    const struct campaign *campaign = state;
    struct council *council = xcalloc(1, sizeof *council);
    council->job = (struct job){.run = run, .finish = finish, .destroy = destroy};
    council->board = campaign->board;
    council->rng.state = table_seed(table);
    EACH_POWER (power)
        if (campaign->council & 1 << power)
            council->levels[power] = campaign->rulers[power].bot;
    return &council->job;
}
