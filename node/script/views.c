/*
 * A step asks for a view for each recipient, so a slow view would cost its budget many times over.
 * The views of one step therefore share STEP_BUDGETS calls' time, and watchers share one view. A
 * game is not told where a step ends: it has when the play changes, or a player is asked for again.
 */
#include "node/script/views.h"

#include "common/jw.h"
#include "common/minmax.h"
#include "node/script/bodies.h"

enum { STEP_BUDGETS = 2 };

static void note_recipient(struct showing *showing, const struct play *play, int player)
{
    bool is_new_step = showing->stamp != play->stamp ||
                       (player != NOBODY && showing->player_count == SCRIPT_PLAYERS_MAX);
    for (int i = 0; i < showing->player_count; i++)
        is_new_step |= showing->players[i] == player;
    if (is_new_step) {
        showing->stamp = play->stamp;
        showing->player_count = 0;
        showing->spent_us = 0;
        showing->has_watchers_view = false;
        memo_clear(&showing->memo);
    }
    if (player != NOBODY)
        showing->players[showing->player_count++] = player;
}

static void write_fault(const struct script *script, const char *problem, struct buf *out)
{
    jw_bool(out, "game_error", true);
    if (script->limits.shows_faults && problem)
        jw_string(out, "problem", problem);
}

static void write_view(const struct play *play, int player, struct buf *out)
{
    struct script *script = play->script;
    int64_t time_us = script->limits.time_ms * 1000;
    time_us = min_of(time_us, STEP_BUDGETS * time_us - script->showing.spent_us);
    if (play_part(play, "state")->type != VALUE_TABLE) {
        write_fault(script, NULL, out);
        return;
    }
    struct call call = {
        script, play, .name = "view", .player = player, .time_us = time_us, .body = body_view};
    if (time_us <= 0) {
        memcpy(call.attempt.place, script->showing.place, PLACE_SIZE);
        call_fail(&call,
                  "view ran out of time: all the views of one move share %d budgets "
                  "(PARLOR_SCRIPT_TIME)",
                  STEP_BUDGETS);
    } else if (call_run(&call)) {
        jw_raw(out, NULL, call.answer.data, call.answer.length);
    }
    if (call.attempt.problem.length)
        write_fault(script, buf_text(&call.attempt.problem), out);
    memcpy(script->showing.place, call.attempt.place, PLACE_SIZE);
    script->showing.spent_us += call.spent_us;
    call_free(&call);
}

void views_write(const void *state, int player, struct buf *out)
{
    const struct play *play = state;
    struct showing *showing = &play->script->showing;
    pthread_mutex_lock(&play->script->lock);
    note_recipient(showing, play, player);
    if (player != NOBODY) {
        write_view(play, player, out);
    } else {
        if (!showing->has_watchers_view) {
            showing->watchers_view.length = 0;
            write_view(play, NOBODY, &showing->watchers_view);
            showing->has_watchers_view = true;
        }
        jw_raw(out, NULL, showing->watchers_view.data, showing->watchers_view.length);
    }
    pthread_mutex_unlock(&play->script->lock);
}
