#include "node/script/commands.h"

#include "common/field.h"
#include "node/script/bodies.h"
#include "node/script/literal.h"
#include "node/script/outcome.h"

static void keep_move(struct call *call)
{
    struct value message;
    literal_read(buf_text(&call->answer), &message);
    play_set_in(call->play, call->table, "moves", value_integer(call->player), message);
    value_free(&message);
}

const char *commands_obey(struct call *call, bool is_move)
{
    call->script = call->play->script;
    call->group = is_move ? "moves" : "commands";
    call->name = field_text(call->message, "t");
    call->body = is_move ? body_move : body_command;
    const char *refusal = outcome_refusal(call);
    if (refusal)
        return refusal;
    if (is_move)
        keep_move(call);
    outcome_apply(call);
    return NULL;
}

static const char *run(const struct play *play, struct table *table, int player,
                       const json_t *message, bool is_move)
{
    struct call call = {.play = play, .table = table, .player = player, .message = message};
    const char *refusal = commands_obey(&call, is_move);
    call_free(&call);
    return refusal;
}

const char *commands_run_plain(const void *state, struct table *table, int player,
                               const json_t *message)
{
    return run(state, table, player, message, false);
}

const char *commands_run_move(const void *state, struct table *table, int player,
                              const json_t *message)
{
    return run(state, table, player, message, true);
}

const char *commands_run_in_lobby(const void *assets, struct table *table, int player,
                                  const json_t *message)
{
    struct call call = {.script = (struct script *)assets,
                        .table = table,
                        .group = "lobby",
                        .name = field_text(message, "t"),
                        .player = player,
                        .message = message,
                        .body = body_lobby};
    const char *refusal = outcome_refusal(&call);
    if (!refusal) {
        table_set_setup(table, buf_text(&call.answer));
        outcome_apply(&call);
    }
    call_free(&call);
    return refusal;
}
