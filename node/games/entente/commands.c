#include "node/games/entente/commands.h"

#include "common/field.h"
#include "common/jw.h"
#include "common/text.h"
#include "node/games/entente/bot/strategy.h"
#include "node/games/entente/phases.h"
#include "node/games/entente/rules/legal.h"

#include <stdlib.h>

enum { QUOTE_MAX = 80 };

static const char *refuse_order(struct table *table, const char *text, const char *reason)
{
    struct buf quote = {0};
    text_clean(&quote, text, QUOTE_MAX);
    jw_string(table_detail(table), "order", buf_text(&quote));
    jw_string(table_detail(table), "reason", reason);
    buf_free(&quote);
    return "bad_order";
}

static const char *read_order(const struct board *board, struct table *table, int power,
                              const char *text, struct strategy *given)
{
    struct order order;
    struct order_fault fault;
    if (!order_parse(text, &order, &fault))
        return refuse_order(table, text, fault.reason);
    order.unit.power = power;
    const char *reason = legal_check(board, &order);
    if (reason)
        return refuse_order(table, text, reason);
    struct order *slot = &given->orders[province_of(order.unit.place)];
    if (slot->unit.kind && memcmp(slot, &order, sizeof order) != 0)
        return refuse_order(table, text, "ordered_twice");
    *slot = order;
    return NULL;
}

static const char *read_orders(const struct board *board, struct table *table, int power,
                               const char *text, struct strategy *given)
{
    const char *refusal = NULL;
    struct buf one = {0};
    while (!refusal && *(text += strspn(text, "\n;, \t\r"))) {
        one.length = 0;
        buf_add(&one, text, strcspn(text, "\n;,"));
        text += one.length;
        refusal = read_order(board, table, power, buf_text(&one), given);
    }
    if (!one.length)
        refusal = "bad_message";
    buf_free(&one);
    return refusal;
}

/* Whether these builds or disbands, with those held already, are more than are due. */
static bool too_many(const struct board *board, struct table *table, int player, int power,
                     const struct strategy *given)
{
    size_t held_count;
    const struct barrier_item *held = barrier_held(table, player, &held_count);
    int total = 0;
    for (size_t i = 0; i < held_count; i++)
        total += !given->orders[province_of(atlas_find(held[i].key))].unit.kind;
    EACH_PROVINCE (province)
        total += given->orders[province].unit.kind != NO_UNIT;
    return total > abs(board_adjustment(board, power));
}

/* Takes all of the orders in `text`, or none. */
static const char *give_orders(const void *state, struct table *table, int player,
                               const json_t *message)
{
    const struct board *board = &((const struct campaign *)state)->board;
    const char *text = field_text(message, "text");
    int power = campaign_power_of(state, player);
    if (!text)
        return "bad_message";
    if (!power)
        return "nothing_to_order";

    struct strategy given = {0};
    const char *refusal = read_orders(board, table, power, text, &given);
    if (!refusal && board->stage == ADJUSTMENTS && too_many(board, table, player, power, &given))
        refusal = refuse_order(table, text, "too_many");
    EACH_PROVINCE (province)
        if (!refusal && given.orders[province].unit.kind)
            refusal = phases_hold(table, player, &given.orders[province]);
    return refusal;
}

static const char *cancel_order(const void *state, struct table *table, int player,
                                const json_t *message)
{
    int place = atlas_find(field_text(message, "province"));
    if (!place)
        return "bad_message";
    return barrier_hold(table, player, atlas[province_of(place)].id, NULL);
}

static void announce(struct table *table, const struct letter *letter)
{
    mail_write_letter(table_event(table, "message"), letter);
}

static const char *send_message(const void *state, struct table *table, int player,
                                const json_t *message)
{
    const struct campaign *campaign = state;
    const json_t *addressee = json_object_get(message, "to");
    const char *typed = field_text(message, "text");
    int from = campaign_power_of(campaign, player);
    int to = atlas_find_power(json_string_value(addressee));
    if (!typed || !from || to == from || (!to && addressee && !json_is_null(addressee)))
        return "bad_message";

    struct buf text = {0};
    size_t length = text_clean(&text, typed, LETTER_LENGTH_MAX + 2);
    const char *refusal = !length ? "bad_message" : length > LETTER_LENGTH_MAX ? "too_long" : NULL;
    if (!refusal)
        table_record(table, CAMPAIGN_FACT(FACT_MESSAGE, .n = {from, to}, .text = buf_text(&text)));
    buf_free(&text);
    if (refusal)
        return refusal;

    const struct letter *letter = &campaign->mail.letters[campaign->mail.count - 1];
    announce(table, letter);
    EACH_POWER (power)
        if (campaign->rulers[power].player != NOBODY && mail_may_read(letter, power))
            table_tell(table, campaign->rulers[power].player);
    if (!to)
        table_tell_watchers(table);
    return NULL;
}

void entente_catch_up(const void *state, struct table *table, int player, int64_t since)
{
    const struct mail *mail = &((const struct campaign *)state)->mail;
    int reader = campaign_power_of(state, player), first = mail->count;
    for (int told = 0; first > 0 && told < LETTERS_PER_PAGE && mail->letters[first - 1].id > since;)
        told += mail_may_read(&mail->letters[--first], reader);
    for (int i = first; i < mail->count; i++) {
        if (mail_may_read(&mail->letters[i], reader)) {
            announce(table, &mail->letters[i]);
            table_tell(table, player);
        }
    }
}

static const char *offer_draw(const void *state, struct table *table, int player,
                              const json_t *message)
{
    const json_t *agree = json_object_get(message, "agree");
    int power = campaign_power_of(state, player);
    if (!json_is_boolean(agree))
        return "bad_message";
    if (!campaign_person_plays(state, power))
        return "out_of_game";
    table_record(table, CAMPAIGN_FACT(FACT_DRAW, .n = {power, json_is_true(agree)}));
    phases_end_by_consent(state, table);
    return NULL;
}

/* As leaving, but the player keeps their seat for the next game. */
static const char *resign(const void *state, struct table *table, int player, const json_t *message)
{
    if (!campaign_person_plays(state, campaign_power_of(state, player)))
        return "out_of_game";
    barrier_drop(table, player);
    phases_left(state, table, player);
    return NULL;
}

const struct command entente_commands[] = {
    {.name = "order", .run = give_orders, .delayed = true},
    {.name = "cancel", .run = cancel_order, .delayed = true},
    {.name = "message", .run = send_message},
    {.name = "draw", .run = offer_draw},
    {.name = "resign", .run = resign},
    {0},
};
