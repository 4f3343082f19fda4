#include "node/script/outcome.h"

#include "common/jw.h"
#include "node/room/barrier.h"

static void tell(struct table *table, int player)
{
    if (player != NOBODY) {
        table_tell(table, player);
        return;
    }
    for (int i = 0; i < table_player_count(table); i++)
        table_tell(table, table_player_at(table, i)->id);
    table_tell_watchers(table);
}

static void send_events(const struct effects *effects, struct table *table)
{
    const char *at = effects->events.data;
    for (int i = 0; i < effects->event_count; i++) {
        int player;
        memcpy(&player, at, sizeof player);
        const char *kind = at + sizeof player, *json = kind + strlen(kind) + 1;
        jw_raw(table_event(table, kind), "data", json, strlen(json));
        tell(table, player);
        at = json + strlen(json) + 1;
    }
}

static void set_timers(const struct call *call)
{
    for (int i = 0; i < call->effects.timer_count; i++) {
        const struct timer_change *timer = &call->effects.timers[i];
        if (timer->due_ms != play_time(value_field(play_part(call->play, "timers"), timer->name)))
            play_set_in(call->play, call->table, "timers", value_text(timer->name),
                        timer->due_ms == NEVER ? (struct value){0} : value_integer(timer->due_ms));
    }
}

static void open_turn(const struct effects *effects, struct table *table)
{
    /* Seats are in the order of their ids, as entries must be. */
    struct entry awaited[SCRIPT_PLAYERS_MAX];
    for (int i = 0; i < effects->collected_count; i++)
        awaited[i] =
            (struct entry){value_integer(effects->collected_from[i]), value_boolean(false)};
    play_set(table, "moves",
             (struct value){VALUE_TABLE, true, effects->collected_count, .entries = awaited});
    barrier_open(table, effects->collected_from, effects->collected_count,
                 effects->collected_by_ms);
}

void outcome_wake_bots(const struct play *play, struct table *table)
{
    bool has_bots = play->script->limits.bot_plays_all;
    for (int i = 0; i < table_player_count(table); i++)
        has_bots |= table_player_at(table, i)->bot != BOT_NONE;
    if (!has_bots || play->script->game.no_bots)
        return;
    if (play_part(play, "quiet_bots")->type != VALUE_NIL)
        play_set(table, "quiet_bots", (struct value){0});
    if (play_part(play, "bots")->type == VALUE_NIL)
        play_set(table, "bots", value_integer(table_now_ms(table) + BOT_PAUSE_MS));
}

void outcome_apply(const struct call *call)
{
    const struct effects *effects = &call->effects;
    send_events(effects, call->table);
    if (!call->play)
        return;
    if (effects->state.length)
        play_set_literal(call->table, "state", &effects->state);
    if (effects->result.length) {
        play_set_literal(call->table, "result", &effects->result);
        table_finish(call->table, effects->winner);
        return;
    }
    set_timers(call);
    if (effects->collected_count)
        open_turn(effects, call->table);
    outcome_wake_bots(call->play, call->table);
}

void outcome_announce_fault(const struct call *call)
{
    if (!call->script->limits.shows_faults)
        return;
    const struct buf *problem = &call->attempt.problem;
    jw_string_n(table_event(call->table, "game_error"), "problem", problem->data, problem->length);
    tell(call->table, NOBODY);
}

bool outcome_of_notice(struct call *call)
{
    bool succeeded = call_run(call);
    if (succeeded)
        outcome_apply(call);
    else
        outcome_announce_fault(call);
    call_free(call);
    return succeeded;
}

const char *outcome_refusal(struct call *call)
{
    if (call_run(call))
        return call->refusal;
    if (call->is_unprompted)
        outcome_announce_fault(call);
    else if (call->script->limits.shows_faults)
        jw_string(table_detail(call->table), "problem", buf_text(&call->attempt.problem));
    return "game_error";
}

void outcome_end_in_fault(struct table *table)
{
    struct entry fault = {value_text("game_error"), value_boolean(true)};
    play_set(table, "result", (struct value){VALUE_TABLE, .count = 1, .entries = &fault});
    table_finish(table, NOBODY);
}

bool outcome_is_final(const struct play *play)
{
    return play_part(play, "result")->type != VALUE_NIL;
}
