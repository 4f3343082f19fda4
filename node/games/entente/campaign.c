#include "node/games/entente/campaign.h"

#include "common/field.h"
#include "common/jw.h"
#include "common/mem.h"
#include "node/games/entente/rules/notation.h"

#include <limits.h>
#include <stdlib.h>

enum { ALL_POWERS = (1 << POWERS_END) - 1 };

int campaign_power_of(const struct campaign *campaign, int player)
{
    EACH_POWER (power)
        if (player != NOBODY && campaign->rulers[power].player == player)
            return power;
    return NEUTRAL;
}

bool campaign_person_plays(const struct campaign *campaign, int power)
{
    const struct ruler *ruler = &campaign->rulers[power];
    return ruler->player != NOBODY && !ruler->bot && board_survives(&campaign->board, power);
}

bool campaign_prevails(const struct campaign *campaign, int power)
{
    const struct board *board = &campaign->board;
    if (campaign->ending == END_DRAW)
        return board_survives(board, power);
    EACH_POWER (rival)
        if (board_count_centres(board, rival) > board_count_centres(board, power))
            return false;
    return campaign->ending == END_VICTORY || campaign->ending == END_LAST_YEAR;
}

const char *campaign_level_name(enum bot_level level)
{
    static const char *const names[] = {
        [BOT_EASY] = "easy", [BOT_MEDIUM] = "medium", [BOT_HARD] = "hard"};
    return names[level];
}

static bool within(int64_t value, int64_t min, int64_t max)
{
    return value >= min && value <= max;
}

static struct past_phase *turn_page(struct campaign *campaign)
{
    if (campaign->chronicle_count == CHRONICLE_MAX)
        memmove(campaign->chronicle, campaign->chronicle + 1,
                (CHRONICLE_MAX - 1) * sizeof *campaign->chronicle);
    else
        campaign->chronicle =
            xrealloc(campaign->chronicle, ++campaign->chronicle_count, sizeof *campaign->chronicle);
    return &campaign->chronicle[campaign->chronicle_count - 1];
}

/* Every power has someone to give its orders, and nobody has two powers. */
static bool seat_ruler(struct campaign *campaign, int power, struct ruler ruler)
{
    int held = campaign_power_of(campaign, ruler.player);
    if ((ruler.player == NOBODY && !ruler.bot) || (held && held != power))
        return false;
    campaign->rulers[power] = ruler;
    return true;
}

static bool apply_ruler(void *state, const struct fact *fact)
{
    struct campaign *campaign = state;
    if (!within(fact->n[0], AUSTRIA, TURKEY) || !within(fact->n[1], NOBODY, INT_MAX) ||
        !within(fact->n[2], BOT_NONE, BOT_HARD))
        return false;
    return seat_ruler(campaign, (int)fact->n[0],
                      (struct ruler){.player = (int)fact->n[1], .bot = fact->n[2]});
}

static bool apply_opened(void *state, const struct fact *fact)
{
    struct campaign *campaign = state;
    if (!within(fact->n[0], 0, ALL_POWERS))
        return false;
    campaign->bots_due = fact->n[0];
    /* One step can open two phases, but never two of the same stage. */
    campaign->question = fact->v * STAGES_END + campaign->board.stage;
    return true;
}

static bool apply_planned(void *state, const struct fact *fact)
{
    struct campaign *campaign = state;
    campaign->bots_due = 0;
    return true;
}

static bool apply_resolved(void *state, const struct fact *fact)
{
    struct campaign *campaign = state;
    struct past_phase phase = {.board = campaign->board};
    struct board next;
    json_t *outcome = json_loads(fact->text, 0, NULL);
    bool good = within(fact->n[0], 0, IDLE_PHASES_MAX) && notation_read_board(outcome, &next) &&
                notation_read_report(outcome, &phase.report);
    json_decref(outcome);
    if (!good)
        return false;
    *turn_page(campaign) = phase;
    campaign->board = next;
    campaign->played++;
    campaign->idle = fact->n[0];
    campaign->bots_due = 0;
    return true;
}

static bool apply_draw(void *state, const struct fact *fact)
{
    struct campaign *campaign = state;
    if (!within(fact->n[0], AUSTRIA, TURKEY))
        return false;
    campaign->rulers[fact->n[0]].wants_draw = fact->n[1] != 0;
    return true;
}

static bool apply_message(void *state, const struct fact *fact)
{
    struct campaign *campaign = state;
    if (!within(fact->n[0], AUSTRIA, TURKEY) || !within(fact->n[1], NEUTRAL, TURKEY))
        return false;
    struct letter letter = {.id = fact->v,
                            .from = (int)fact->n[0],
                            .to = (int)fact->n[1],
                            .year = campaign->board.year,
                            .season = campaign->board.season};
    return mail_add(&campaign->mail, letter, fact->text);
}

static bool apply_ended(void *state, const struct fact *fact)
{
    struct campaign *campaign = state;
    if (!within(fact->n[0], END_VICTORY, ENDINGS_END - 1))
        return false;
    campaign->ending = fact->n[0];
    campaign->bots_due = 0;
    return true;
}

const struct fact_type campaign_facts[] = {
    [FACT_RULER] = {"ruler", 3, false, apply_ruler},
    [FACT_OPENED] = {"opened", 1, false, apply_opened},
    [FACT_PLANNED] = {"planned", 0, false, apply_planned},
    [FACT_RESOLVED] = {"resolved", 1, true, apply_resolved},
    [FACT_DRAW] = {"draw", 2, false, apply_draw},
    [FACT_MESSAGE] = {"message", 2, true, apply_message},
    [FACT_ENDED] = {"ended", 1, false, apply_ended},
    {0},
};

void campaign_destroy(void *state)
{
    struct campaign *campaign = state;
    mail_free(&campaign->mail);
    free(campaign->chronicle);
    free(campaign);
}

void campaign_save(const void *state, struct buf *out)
{
    const struct campaign *campaign = state;
    notation_write_board(out, &campaign->board);
    jw_int(out, "played", campaign->played);
    jw_int(out, "idle", campaign->idle);
    jw_int(out, "council", campaign->bots_due);
    jw_int(out, "question", campaign->question);
    jw_int(out, "ending", campaign->ending);

    jw_object(out, "rulers");
    EACH_POWER (power) {
        jw_object(out, atlas_power_id(power));
        jw_int(out, "player", campaign->rulers[power].player);
        jw_int(out, "bot", campaign->rulers[power].bot);
        jw_int(out, "draw", campaign->rulers[power].wants_draw);
        jw_object_end(out);
    }
    jw_object_end(out);

    jw_array(out, "chronicle");
    for (int i = 0; i < campaign->chronicle_count; i++) {
        jw_object(out, NULL);
        notation_write_board(out, &campaign->chronicle[i].board);
        notation_write_report(out, &campaign->chronicle[i].report);
        jw_object_end(out);
    }
    jw_array_end(out);
    mail_save(&campaign->mail, out);
}

static bool load_ruler(struct campaign *campaign, int power, const json_t *saved)
{
    int64_t player, bot, draw;
    if (!field_int(saved, "player", NOBODY, INT_MAX, &player) ||
        !field_int(saved, "bot", BOT_NONE, BOT_HARD, &bot) ||
        !field_int(saved, "draw", 0, 1, &draw))
        return false;
    return seat_ruler(campaign, power, (struct ruler){(int)player, bot, draw});
}

bool campaign_load(void *state, const json_t *saved, int format)
{
    struct campaign *campaign = state;
    const json_t *rulers = json_object_get(saved, "rulers");
    const json_t *chronicle = json_object_get(saved, "chronicle");
    int64_t pages = (int64_t)json_array_size(chronicle), ending;
    if (!notation_read_board(saved, &campaign->board) ||
        !field_int(saved, "played", pages, FIELD_INT_MAX, &campaign->played) ||
        !field_int(saved, "idle", 0, IDLE_PHASES_MAX, &campaign->idle) ||
        !field_int(saved, "council", 0, ALL_POWERS, &campaign->bots_due) ||
        !field_int(saved, "question", 0, INT64_MAX, &campaign->question) ||
        !field_int(saved, "ending", NOT_OVER, ENDINGS_END - 1, &ending))
        return false;
    campaign->ending = ending;

    EACH_POWER (power)
        if (!load_ruler(campaign, power, json_object_get(rulers, atlas_power_id(power))))
            return false;
    for (int64_t i = 0; i < pages; i++) {
        struct past_phase *phase = turn_page(campaign);
        if (!notation_read_board(json_array_get(chronicle, i), &phase->board) ||
            !notation_read_report(json_array_get(chronicle, i), &phase->report))
            return false;
    }
    return mail_load(&campaign->mail, saved);
}
