#include "node/games/entente/rules/board.h"
#include "tests/support/test.h"

#include <string.h>

static void has_the_standard_provinces_and_centres(void **state)
{
    int seas = 0, centres = 0;
    EACH_PROVINCE (province) {
        assert_int_equal(province_of(province), province);
        seas += atlas_is_sea(province);
        centres += atlas[province].centre;
    }
    assert_int_equal(seas, 19);
    assert_int_equal(centres, CENTRES);

    struct board board = board_opening();
    EACH_POWER (power) {
        assert_int_equal(board_count_units(&board, power), power == RUSSIA ? 4 : 3);
        assert_int_equal(board_count_centres(&board, power), power == RUSSIA ? 4 : 3);
    }
}

static void every_border_can_be_crossed_both_ways(void **state)
{
    int crossings[UNIT_KINDS_END] = {0};
    for (int kind = ARMY; kind <= FLEET; kind++) {
        EACH_PLACE (place) {
            assert_int_equal(atlas[place].exits[kind][EXITS_SIZE - 1], NOWHERE);
            EACH_EXIT (exit, kind, place) {
                assert_non_null(memchr(atlas[*exit].exits[kind], place, EXITS_SIZE));
                crossings[kind]++;
            }
        }
    }
    assert_int_equal(crossings[ARMY], 2 * 111);
    assert_int_equal(crossings[FLEET], 2 * 141);
}

static void phases_with_nothing_to_order_are_skipped(void **state)
{
    struct board board = board_opening();
    int paris = atlas_find("par"), spain = atlas_find("spa");
    board.units[paris] = (struct unit){0};
    board.units[spain] = (struct unit){ARMY, FRANCE, spain};

    board_advance(&board);
    assert_true(board.season == AUTUMN && board.stage == MOVEMENT);
    assert_int_equal(board.owners[spain], NEUTRAL);
    board_advance(&board);
    assert_true(board.season == WINTER && board.stage == ADJUSTMENTS);
    assert_int_equal(board.owners[spain], FRANCE);
    assert_int_equal(board_adjustment(&board, FRANCE), 1);
    board_advance(&board);
    assert_true(board.year == 1902 && board.season == SPRING && board.stage == MOVEMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(has_the_standard_provinces_and_centres),
        cmocka_unit_test(every_border_can_be_crossed_both_ways),
        cmocka_unit_test(phases_with_nothing_to_order_are_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
