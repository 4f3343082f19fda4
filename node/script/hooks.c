#include "node/script/hooks.h"

#include "node/script/bodies.h"
#include "node/script/bots.h"
#include "node/script/outcome.h"

static struct call call_of(const struct play *play, struct table *table, const char *name)
{
    return (struct call){play->script, play, table, .name = name, .body = body_notice};
}

void hooks_start(const void *state, struct table *table)
{
    play_set(table, "room", value_text(table_code(table)));
    struct call call = call_of(state, table, "start");
    call.body = body_start;
    if (!outcome_of_notice(&call))
        outcome_end_in_fault(table);
}

void hooks_joined(const void *state, struct table *table, int player)
{
    struct call call = call_of(state, table, "joined");
    call.player = player;
    outcome_of_notice(&call);
}

void hooks_left(const void *state, struct table *table, int player)
{
    const struct play *play = state;
    if (value_get(play_part(play, "moves"), value_integer(player))->type != VALUE_NIL)
        play_set_in(play, table, "moves", value_integer(player), (struct value){0});

    struct call call = call_of(play, table, "left");
    call.player = player;
    if (play->script->has_left && outcome_of_notice(&call))
        return;
    int remaining = table_player_count(table);
    if (remaining >= play->script->game.players_min) {
        outcome_wake_bots(play, table);
        return;
    }
    play_set(table, "result", (struct value){.type = VALUE_TABLE});
    table_finish(table, remaining == 1 ? table_player_at(table, 0)->id : NOBODY);
}

/* The timer that has been due for longest, or NULL. */
static const struct entry *due_timer(const struct play *play, int64_t now_ms)
{
    const struct value *timers = play_part(play, "timers");
    const struct entry *due = NULL;
    for (uint32_t i = 0; timers->type == VALUE_TABLE && i < timers->count; i++) {
        int64_t due_ms = play_time(&timers->entries[i].value);
        if (due_ms <= now_ms && (!due || due_ms < play_time(&due->value)))
            due = &timers->entries[i];
    }
    return due;
}

/* Returns the time that it took. */
static int64_t fire(const struct play *play, struct table *table, struct value key)
{
    char name[SCRIPT_NAME_BYTES_MAX + 1] = "";
    if (key.type == VALUE_STRING && key.count < sizeof name)
        memcpy(name, value_bytes(&key), key.count);
    play_set_in(play, table, "timers", key, (struct value){0});

    struct call call = call_of(play, table, name);
    call.group = "timers";
    call.is_unprompted = true;
    outcome_of_notice(&call);
    return call.spent_us;
}

/* All that is due shares one call's time. What does not get to begin within it is put off. */
void hooks_expire(const void *state, struct table *table)
{
    const struct play *play = state;
    int64_t now_ms = table_now_ms(table), time_us = play->script->limits.time_ms * 1000;
    if (outcome_is_final(play)) { /* only a damaged play has a result and goes on */
        table_finish(table, NOBODY);
        return;
    }
    for (const struct entry *timer; (timer = due_timer(play, now_ms));) {
        if (time_us > 0)
            time_us -= fire(play, table, timer->key);
        else
            play_set_in(play, table, "timers", timer->key,
                        value_integer(now_ms + UNPROMPTED_DELAY_MS));
        if (outcome_is_final(play))
            return;
    }
    if (play_time(play_part(play, "bots")) <= now_ms)
        bots_ask(play, table, time_us);
}

/* After a fault no turn is open and the moves are gone, so the game could only hang. */
void hooks_released(const void *state, struct table *table, const struct release *release)
{
    struct call call = call_of(state, table, "collected");
    call.body = body_collected;
    call.is_unprompted = true;
    bool succeeded = call_run(&call);
    play_set(table, "moves", (struct value){0});
    if (succeeded) {
        outcome_apply(&call);
    } else {
        outcome_announce_fault(&call);
        outcome_end_in_fault(table);
    }
    call_free(&call);
}

const char *hooks_upgrade(const void *state, struct table *table)
{
    const struct play *play = state;
    if (!play->script->has_migrate)
        return NULL;
    struct call call = call_of(play, table, "migrate");
    call.body = body_migrate;
    const char *refusal = outcome_refusal(&call);
    if (!refusal)
        outcome_apply(&call);
    call_free(&call);
    return refusal;
}
