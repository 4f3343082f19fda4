#include "node/games/entente/cases/case.h"

#include "node/games/entente/rules/adjudicate.h"

static bool went_by_sea(const struct test_case *test, const struct order *move)
{
    for (size_t i = 0; i < test->past_count; i++) {
        const struct order *order = &test->past[i].order;
        if (order->verb == CONVOY && test->past[i].succeeded &&
            order->unit.power == move->unit.power && order->other.place == move->unit.place &&
            order->to == move->to)
            return true;
    }
    return move->via_convoy;
}

/* Works out where the dislodged may go, from what the case says of the movement phase. */
static void find_retreats(const struct test_case *test, struct board *board)
{
    int attacked_from[PROVINCES_END] = {0}, failures[PROVINCES_END] = {0};
    bool standoffs[PROVINCES_END] = {0};
    for (size_t i = 0; i < test->past_count; i++) {
        const struct order *move = &test->past[i].order;
        if (move->verb == MOVE && test->past[i].succeeded && !went_by_sea(test, move))
            attacked_from[province_of(move->to)] = province_of(move->unit.place);
    }
    for (size_t i = 0; i < test->past_count; i++) {
        const struct order *move = &test->past[i].order;
        int from = province_of(move->unit.place), to = province_of(move->to);
        if (move->verb == MOVE && !test->past[i].succeeded && attacked_from[from] != to)
            standoffs[to] = ++failures[to] > 1;
    }
    EACH_PROVINCE (province)
        if (board->dislodged[province].unit.kind)
            board_dislodge(board, board->dislodged[province].unit, attacked_from[province],
                           standoffs);
}

static void mention(struct buf *out, const char *what, const char *state, struct unit unit)
{
    if (!unit.kind)
        return;
    buf_printf(out, "  %s%s %s: ", what, state, atlas_power_name(unit.power));
    order_write_unit(out, unit);
    buf_add_byte(out, '\n');
}

static void compare(struct buf *out, const char *state, struct unit expected, struct unit found)
{
    if (memcmp(&expected, &found, sizeof found) == 0)
        return;
    mention(out, "missing", state, expected);
    mention(out, "unexpected", state, found);
}

bool case_run(const struct test_case *test, struct buf *differences)
{
    struct board board = test->before;
    struct report report;
    find_retreats(test, &board);
    adjudicate(&board, test->orders, test->order_count, &report);

    size_t length = differences->length;
    EACH_PROVINCE (province) {
        compare(differences, "", test->expected.units[province], board.units[province]);
        compare(differences, " dislodged", test->expected.dislodged[province].unit,
                board.dislodged[province].unit);
    }
    return differences->length == length;
}
