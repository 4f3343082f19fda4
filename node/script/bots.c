#include "node/script/bots.h"

#include "common/field.h"
#include "common/minmax.h"
#include "node/room/barrier.h"
#include "node/script/bodies.h"
#include "node/script/commands.h"
#include "node/script/outcome.h"

enum deed { DID_NOTHING, MADE_MOVE, SENT_COMMAND };

static const struct command *find_command(const struct script *script, const char *name)
{
    for (const struct command *command = script->commands; name && command->name; command++)
        if (command->run && strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

static bool is_awaited(const struct play *play, int bot)
{
    return value_get(play_part(play, "moves"), value_integer(bot))->type == VALUE_BOOLEAN;
}

/* Sends the message that `asking` was answered with. */
static enum deed deliver(struct call *asking, const json_t *message)
{
    const struct command *command = find_command(asking->script, field_text(message, "t"));
    if (!command) {
        call_fail(asking, "bot returned a message whose t is not a command or a move");
        return DID_NOTHING;
    }
    if (command->delayed && !is_awaited(asking->play, asking->player))
        return DID_NOTHING;

    struct call call = {.play = asking->play,
                        .table = asking->table,
                        .player = asking->player,
                        .message = message,
                        .is_unprompted = true};
    const char *refusal = commands_obey(&call, command->delayed);
    if (refusal && !call.attempt.problem.length)
        call_fail(asking, "bot sent %s, which was refused: %s", command->name, refusal);
    if (!refusal && command->delayed)
        barrier_mark(call.table, call.player);
    asking->spent_us += call.spent_us;
    call_free(&call);
    return refusal ? DID_NOTHING : command->delayed ? MADE_MOVE : SENT_COMMAND;
}

static enum deed ask(const struct play *play, struct table *table, int bot, int64_t *time_us)
{
    struct call call = {play->script, play, table, .name = "bot", .player = bot, .body = body_bot};
    enum deed deed = DID_NOTHING;
    if (call_run(&call) && call.answer.length) {
        json_t *message = json_loadb(call.answer.data, call.answer.length, 0, NULL);
        deed = deliver(&call, message);
        json_decref(message);
    }
    if (call.attempt.problem.length)
        outcome_announce_fault(&call);
    *time_us -= call.spent_us;
    call_free(&call);
    return deed;
}

static int64_t number_in(const struct play *play, const char *part)
{
    const struct value *value = play_part(play, part);
    return value->type == VALUE_INTEGER && value->integer > 0 ? value->integer : 0;
}

/* Lists the bots, beginning after the one that was asked last. */
static int line_up(const struct play *play, const struct table *table, int *bots)
{
    int count = 0, seated = table_player_count(table), first = 0;
    while (first < seated && table_player_at(table, first)->id <= number_in(play, "last_bot"))
        first++;
    for (int i = 0; i < seated && count < SCRIPT_PLAYERS_MAX; i++) {
        const struct player *player = table_player_at(table, (first + i) % seated);
        if (player->bot || play->script->limits.bot_plays_all)
            bots[count++] = player->id;
    }
    return count;
}

void bots_ask(const struct play *play, struct table *table, int64_t time_us)
{
    int bots[SCRIPT_PLAYERS_MAX], asked = 0;
    int count = play->script->game.no_bots ? 0 : line_up(play, table, bots);
    int64_t quiet = min_of(number_in(play, "quiet_bots"), count);
    play_set(table, "bots", (struct value){0});

    for (enum deed deed = DID_NOTHING; deed != SENT_COMMAND && quiet + asked < count;) {
        if (time_us <= 0)
            break;
        deed = ask(play, table, bots[asked++], &time_us);
        if (outcome_is_final(play))
            return;
    }
    if (asked && count > 1)
        play_set(table, "last_bot", value_integer(bots[asked - 1]));
    bool has_moved = play_part(play, "bots")->type != VALUE_NIL;
    if (!has_moved && quiet + asked < count) {
        play_set(table, "quiet_bots", value_integer(quiet + asked));
        play_set(table, "bots", value_integer(table_now_ms(table) + UNPROMPTED_DELAY_MS));
    }
}
