/*
 * The movement phase, by the strengths that Kruijswijk's Diplomacy Adjudicator Test Cases define.
 *
 * There are two kinds of question: does this move or support succeed, and does this army's convoy
 * hold? Each starts open. A strength that rests on open questions is a range, and a question is
 * answered as soon as the ranges leave no doubt. If only open questions that rest on each other
 * are left, they are a ring of moves, which all succeed, or a convoy paradox, in which the convoys
 * fail (Szykman's rule).
 *
 * A unit is named by the province in which it starts.
 */
#include "node/games/entente/rules/adjudicate.h"
#include "node/games/entente/rules/legal.h"

enum answer { OPEN, YES, NO };

/* Question P is the order in province P, and question ROUTE + P is the convoy from there. */
enum { ROUTE = PROVINCES_END, QUESTIONS = 2 * PROVINCES_END };

struct range {
    int min, max;
};

struct battle {
    const struct report_entry *entries;
    uint8_t target[PROVINCES_END]; /* the province to which a unit moves, or NOWHERE */
    bool by_sea[PROVINCES_END];
    /* Lists, each ending at NOWHERE. The supporters and fleets are those whose orders match. */
    uint8_t first_attacker[PROVINCES_END], next_attacker[PROVINCES_END];
    uint8_t first_supporter[PROVINCES_END], first_fleet[PROVINCES_END], next_helper[PROVINCES_END];
    uint8_t answers[QUESTIONS];
    bool *consulted; /* if not NULL, notes the open questions that are looked up */
};

#define EACH_ATTACKER(unit, battle, province)                                                      \
    for (int(unit) = (battle)->first_attacker[province]; (unit);                                   \
         (unit) = (battle)->next_attacker[unit])
#define EACH_HELPER(unit, battle, first)                                                           \
    for (int(unit) = (first); (unit); (unit) = (battle)->next_helper[unit])

static const struct order *order_of(const struct battle *battle, int unit)
{
    return &battle->entries[unit].order;
}

static int power_of(const struct battle *battle, int unit)
{
    return order_of(battle, unit)->unit.power;
}

static enum answer consult(const struct battle *battle, int question)
{
    if (battle->consulted && battle->answers[question] == OPEN)
        battle->consulted[question] = true;
    return battle->answers[question];
}

static enum answer negate(enum answer answer)
{
    return answer == OPEN ? OPEN : answer == YES ? NO : YES;
}

static enum answer either(enum answer a, enum answer b)
{
    return a == YES || b == YES ? YES : a == NO && b == NO ? NO : OPEN;
}

/* `yes` or `no` as the answer is, and what spans both while it is open. */
static struct range depending(enum answer answer, struct range yes, struct range no)
{
    if (answer != OPEN)
        return answer == YES ? yes : no;
    return (struct range){yes.min < no.min ? yes.min : no.min, yes.max > no.max ? yes.max : no.max};
}

static const struct range NOTHING = {0, 0};

static enum answer arrives(const struct battle *battle, int unit)
{
    return battle->by_sea[unit] ? consult(battle, ROUTE + unit) : YES;
}

static bool head_to_head(const struct battle *battle, int unit)
{
    int target = battle->target[unit];
    return battle->target[target] == unit && !battle->by_sea[unit] && !battle->by_sea[target];
}

static enum answer entered(const struct battle *battle, int province)
{
    enum answer answer = NO;
    EACH_ATTACKER (attacker, battle, province)
        answer = either(answer, consult(battle, attacker));
    return answer;
}

/* The unit and its supports, but for those of the power `excluded`. */
static struct range force(const struct battle *battle, int unit, int excluded)
{
    struct range range = {1, 1};
    EACH_HELPER (supporter, battle, battle->first_supporter[unit]) {
        if (power_of(battle, supporter) == excluded)
            continue;
        enum answer given = consult(battle, supporter);
        range.min += given == YES;
        range.max += given != NO;
    }
    return range;
}

/* No power dislodges its own unit, or helps another to. */
static struct range attack_strength(const struct battle *battle, int unit)
{
    int target = battle->target[unit], defender = power_of(battle, target);
    enum answer vacated = defender ? NO : YES;
    if (battle->target[target] && !head_to_head(battle, unit))
        vacated = consult(battle, target);

    struct range if_vacated = vacated == NO ? NOTHING : force(battle, unit, NEUTRAL);
    struct range if_held = vacated == YES || defender == power_of(battle, unit)
                               ? NOTHING
                               : force(battle, unit, defender);
    return depending(arrives(battle, unit), depending(vacated, if_vacated, if_held), NOTHING);
}

static struct range hold_strength(const struct battle *battle, int province)
{
    if (!power_of(battle, province))
        return NOTHING;
    if (battle->target[province])
        return depending(consult(battle, province), NOTHING, (struct range){1, 1});
    return force(battle, province, NEUTRAL);
}

/* How well a move keeps others out of its target. The loser of a head-to-head battle does not. */
static struct range prevent_strength(const struct battle *battle, int unit)
{
    enum answer beaten = head_to_head(battle, unit) ? consult(battle, battle->target[unit]) : NO;
    enum answer absent = either(beaten, negate(arrives(battle, unit)));
    return absent == YES ? NOTHING : depending(absent, NOTHING, force(battle, unit, NEUTRAL));
}

static enum answer falls_short(struct range attack, struct range resistance)
{
    return attack.max <= resistance.min ? YES : attack.min > resistance.max ? NO : OPEN;
}

static enum answer judge_move(const struct battle *battle, int unit)
{
    int target = battle->target[unit];
    struct range attack = attack_strength(battle, unit);
    enum answer fails =
        falls_short(attack, head_to_head(battle, unit) ? force(battle, target, NEUTRAL)
                                                       : hold_strength(battle, target));
    EACH_ATTACKER (rival, battle, target)
        if (rival != unit)
            fails = either(fails, falls_short(attack, prevent_strength(battle, rival)));
    return negate(fails);
}

/* Any foreign attack cuts a support, but one from the place it is aimed at must dislodge it. */
static enum answer judge_support(const struct battle *battle, int unit)
{
    int aim = province_of(order_of(battle, unit)->to);
    enum answer cut = NO;
    EACH_ATTACKER (attacker, battle, unit)
        if (power_of(battle, attacker) != power_of(battle, unit))
            cut = either(cut,
                         attacker == aim ? consult(battle, attacker) : arrives(battle, attacker));
    return negate(cut);
}

static enum answer judge_route(const struct battle *battle, int army)
{
    bool surely[PROVINCES_END] = {0}, maybe[PROVINCES_END] = {0};
    EACH_HELPER (fleet, battle, battle->first_fleet[army]) {
        enum answer dislodged = entered(battle, fleet);
        surely[fleet] = dislodged == NO;
        maybe[fleet] = dislodged != YES;
    }
    if (legal_sea_route(surely, army, battle->target[army], NULL))
        return YES;
    return legal_sea_route(maybe, army, battle->target[army], NULL) ? OPEN : NO;
}

static enum answer judge(const struct battle *battle, int question)
{
    if (question >= ROUTE)
        return judge_route(battle, question - ROUTE);
    return battle->target[question] ? judge_move(battle, question)
                                    : judge_support(battle, question);
}

/* Marks every open question on which this one rests, however indirectly, and counts them. */
static int trace(struct battle *battle, int question, bool reached[QUESTIONS])
{
    bool consulted[QUESTIONS] = {0};
    battle->consulted = consulted;
    judge(battle, question);
    battle->consulted = NULL;

    int count = 0;
    for (int other = 0; other < QUESTIONS; other++) {
        if (consulted[other] && !reached[other]) {
            reached[other] = true;
            count += 1 + trace(battle, other, reached);
        }
    }
    return count;
}

/* The smallest set that an open question rests on is a knot: it rests on nothing outside it. */
static void cut_knot(struct battle *battle)
{
    bool knot[QUESTIONS] = {0};
    int smallest = QUESTIONS;
    for (int question = 0; question < QUESTIONS; question++) {
        bool reached[QUESTIONS] = {0};
        int size = battle->answers[question] == OPEN ? trace(battle, question, reached) : QUESTIONS;
        if (size < smallest) {
            smallest = size;
            memcpy(knot, reached, sizeof knot);
        }
    }
    bool paradox = memchr(knot + ROUTE, true, PROVINCES_END);
    EACH_PROVINCE (unit) {
        if (knot[ROUTE + unit])
            battle->answers[ROUTE + unit] = NO;
        else if (knot[unit] && !paradox)
            battle->answers[unit] = YES;
    }
}

static void settle(struct battle *battle)
{
    for (bool open = true; open;) {
        bool progress = open = false;
        for (int question = 0; question < QUESTIONS; question++) {
            if (battle->answers[question] != OPEN)
                continue;
            battle->answers[question] = judge(battle, question);
            if (battle->answers[question] == OPEN)
                open = true;
            else
                progress = true;
        }
        if (open && !progress)
            cut_knot(battle);
    }
}

/* Whether the unit that a support or convoy names was ordered to do what it says. */
static bool matches(const struct battle *battle, const struct order *help)
{
    const struct order *order = order_of(battle, province_of(help->other.place));
    int to = order->verb == MOVE ? order->to : NOWHERE;
    return help->to == to || help->to == province_of(to);
}

/* An army that could walk goes by sea only if there is a convoy, and its own power asked for it. */
static bool goes_by_sea(const struct battle *battle, int unit)
{
    const struct order *order = order_of(battle, unit);
    if (!atlas_reaches(order->unit.kind, order->unit.place, battle->target[unit]))
        return true;
    bool fleets[PROVINCES_END] = {0}, intended = order->via_convoy;
    EACH_HELPER (fleet, battle, battle->first_fleet[unit]) {
        fleets[fleet] = true;
        intended |= power_of(battle, fleet) == order->unit.power;
    }
    return intended && legal_sea_route(fleets, unit, battle->target[unit], NULL);
}

static void draw_up(struct battle *battle)
{
    memset(battle->answers, NO, sizeof battle->answers);
    EACH_PROVINCE (unit) {
        const struct order *order = order_of(battle, unit);
        if (order->verb == MOVE) {
            int target = battle->target[unit] = province_of(order->to);
            battle->next_attacker[unit] = battle->first_attacker[target];
            battle->first_attacker[target] = unit;
            battle->answers[unit] = OPEN;
        } else if (order->verb != HOLD && matches(battle, order)) {
            uint8_t *firsts =
                order->verb == SUPPORT ? battle->first_supporter : battle->first_fleet;
            battle->next_helper[unit] = firsts[province_of(order->other.place)];
            firsts[province_of(order->other.place)] = unit;
            if (order->verb == SUPPORT)
                battle->answers[unit] = OPEN;
        }
    }
    EACH_PROVINCE (unit) {
        battle->by_sea[unit] = battle->target[unit] && goes_by_sea(battle, unit);
        if (battle->by_sea[unit])
            battle->answers[ROUTE + unit] = OPEN;
    }
}

static enum order_result result_of(const struct battle *battle, int unit)
{
    const struct order *order = order_of(battle, unit);
    int other = province_of(order->other.place);
    if (order->verb == HOLD || battle->answers[unit] == YES)
        return RESULT_OK;
    if (order->verb == MOVE)
        return arrives(battle, unit) == YES ? RESULT_BOUNCED : RESULT_NO_CONVOY;
    if (!matches(battle, order))
        return RESULT_VOID;
    if (order->verb == SUPPORT)
        return RESULT_CUT;
    if (!battle->by_sea[other])
        return RESULT_VOID;
    return arrives(battle, other) == YES ? RESULT_OK : RESULT_NO_CONVOY;
}

static bool moved(const struct battle *battle, int unit)
{
    return battle->target[unit] && battle->answers[unit] == YES;
}

static void carry_out(const struct battle *battle, struct board *board, struct report *report)
{
    bool standoffs[PROVINCES_END] = {0};
    uint8_t entered_from[PROVINCES_END] = {0};
    EACH_PROVINCE (unit) {
        report->entries[unit].result = result_of(battle, unit);
        if (moved(battle, unit)) {
            entered_from[battle->target[unit]] = unit;
            board->units[unit] = (struct unit){0};
        } else if (battle->target[unit] && prevent_strength(battle, unit).min > 0) {
            standoffs[battle->target[unit]] = true;
        }
    }
    EACH_PROVINCE (province) {
        const struct order *order = order_of(battle, entered_from[province]);
        if (entered_from[province])
            board->units[province] = (struct unit){order->unit.kind, order->unit.power, order->to};
    }
    EACH_PROVINCE (unit) {
        int attacker = entered_from[unit];
        if (!attacker || !power_of(battle, unit) || moved(battle, unit))
            continue;
        bool escapes = board_dislodge(board, order_of(battle, unit)->unit,
                                      battle->by_sea[attacker] ? NOWHERE : attacker, standoffs);
        report->entries[unit].fate = escapes ? FATE_DISLODGED : FATE_DESTROYED;
    }
}

void adjudicate_movement(struct board *board, struct report *report)
{
    EACH_PROVINCE (province)
        if (!report->entries[province].order.unit.kind)
            report->entries[province].order = (struct order){HOLD, .unit = board->units[province]};

    struct battle battle = {.entries = report->entries};
    draw_up(&battle);
    settle(&battle);
    carry_out(&battle, board, report);
}
