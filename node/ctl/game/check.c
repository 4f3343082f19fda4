#include "node/ctl/game/check.h"

#include "node/ctl/game/rehearsal.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

enum {
    SEEDS = 3,
    STEPS_MAX = 2000,    /* of one game, after which it is taken not to end */
    GAME_CPU_MS = 500,   /* the same, for a game whose steps are costly */
    FAILOVER_EVERY = 16, /* deadlines */
    COMINGS_AFTER = 3,   /* deadlines */
};

enum outcome { ENDED, WAITS, ENDLESS, FAILED, OUTCOMES };

struct trial {
    int players, seed;
    bool comings; /* someone leaves, and someone joins if the game allows it */
    int64_t steps;
};

static bool is_playing(const struct rehearsal *rehearsal)
{
    return !rehearsal->tryout->fault.length && room_status(rehearsal->room).playing;
}

static void begin(struct rehearsal *rehearsal, int players)
{
    const char *refusal = NULL;
    for (int i = 1; i <= players && !refusal; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Player %d", i);
        refusal = rehearsal_join(rehearsal, name, NULL);
    }
    refusal = refusal ? refusal : rehearsal_start(rehearsal);
    if (refusal)
        tryout_blame(rehearsal->tryout, "the game does not start: %s", refusal);
}

static void come_and_go(struct rehearsal *rehearsal)
{
    rehearsal_leave(rehearsal, &rehearsal->cast[0]);
    if (is_playing(rehearsal) && rehearsal->tryout->game->late_joins)
        rehearsal_join(rehearsal, "Latecomer", NULL);
}

static enum outcome play_out(struct rehearsal *rehearsal, bool comings)
{
    clock_t began = clock();
    for (int count = 1; is_playing(rehearsal); count++) {
        if (count > STEPS_MAX || clock() - began > GAME_CPU_MS * (CLOCKS_PER_SEC / 1000))
            return ENDLESS;
        bool moved = rehearsal_advance(rehearsal, NEVER);
        if (comings && is_playing(rehearsal) && (!moved || count == COMINGS_AFTER)) {
            come_and_go(rehearsal);
            comings = false;
        } else if (!moved) {
            return WAITS;
        }
        if (count % FAILOVER_EVERY == 0 && is_playing(rehearsal))
            rehearsal_fail_over(rehearsal);
        rehearsal_forget_events(rehearsal);
    }
    return ENDED;
}

static enum outcome play(struct tryout *tryout, struct trial *trial)
{
    struct rehearsal *rehearsal = rehearsal_new(tryout, trial->seed);
    begin(rehearsal, trial->players);
    int64_t lobby_steps = rehearsal->steps;
    enum outcome outcome = play_out(rehearsal, trial->comings);
    trial->steps = rehearsal->steps - lobby_steps;
    rehearsal_free(rehearsal);
    return tryout->fault.length ? FAILED : outcome;
}

static bool try_with(struct tryout *tryout, int players, struct buf *notes, struct buf *problem)
{
    const char *plural = players == 1 ? "" : "s";
    int counts[OUTCOMES] = {0};
    int64_t steps = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        struct trial trial = {.players = players, .seed = seed};
        counts[play(tryout, &trial)]++;
        steps += trial.steps;
        if (counts[FAILED]) {
            buf_printf(problem, "%s (with %d player%s and seed %d)", buf_text(&tryout->fault),
                       players, plural, seed);
            return false;
        }
    }
    buf_printf(notes, "%d player%s: %d of %d games ended, in %" PRId64 " steps.", players, plural,
               counts[ENDED], SEEDS, steps);
    if (counts[WAITS])
        buf_printf(notes, " %d came to wait for a move that no bot or timer makes.", counts[WAITS]);
    if (counts[ENDLESS])
        buf_printf(notes, " %d did not end before the check stopped playing.", counts[ENDLESS]);
    buf_add_byte(notes, '\n');
    return true;
}

/* Only warns, since an author's first draft has seldom thought of this, and is playable. */
static void try_comings(struct tryout *tryout, struct buf *notes)
{
    const struct game *game = tryout->game;
    int players = game->players_min + (game->players_min < game->players_max);
    if (play(tryout, &(struct trial){.players = players, .comings = true}) == FAILED)
        buf_printf(notes, "Warning: after a player left%s: %s\n",
                   game->late_joins ? " and another joined" : "", buf_text(&tryout->fault));
}

bool game_check(const struct bundle *bundle, struct buf *notes, struct buf *problem)
{
    struct tryout tryout;
    if (!tryout_open(&tryout, bundle, TRYOUT_CHECK, problem))
        return false;
    const struct game *game = tryout.game;
    if (game->no_bots)
        buf_add_text(notes, "The game has no bot, so its commands were not tried.\n");
    bool good = try_with(&tryout, game->players_min, notes, problem) &&
                (game->players_max == game->players_min ||
                 try_with(&tryout, game->players_max, notes, problem));
    if (good)
        try_comings(&tryout, notes);
    if (tryout.refused.length)
        buf_printf(notes, "Warning: %s\n", buf_text(&tryout.refused));
    tryout_close(&tryout);
    return good;
}
