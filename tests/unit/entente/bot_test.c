/* Seeded self-play. With a number of games as its argument, it prints a table instead. */
#include "node/games/entente/bot/strategy.h"
#include "node/games/entente/rules/adjudicate.h"
#include "tests/support/test.h"
#include "tests/unit/entente/chance.h"

#include <stdio.h>
#include <stdlib.h>

enum { RANDOM = -1, POWERS = POWERS_END - 1 };

struct tally {
    int centres, led, won;
    int supports, convoys; /* that worked */
};

static size_t add_orders(const struct board *board, int power, int skill, struct rng *rng,
                         struct order *orders, size_t count)
{
    if (skill == RANDOM)
        return add_random_orders(board, power, rng, orders, count);
    struct strategy strategy;
    strategy_choose(board, power, skill, rng, &strategy);
    EACH_PROVINCE (province) {
        if (!strategy.orders[province].unit.kind)
            continue;
        orders[count] = strategy.orders[province];
        assert_null(legal_check(board, &orders[count++]));
    }
    return count;
}

static void play(int seed, int skill, int rivals, int years, struct tally *tally)
{
    struct rng rng = {seed};
    struct board board = board_opening();
    int hero = AUSTRIA + seed % POWERS;
    while (board.year < FIRST_YEAR + years && board_count_centres(&board, hero) < CENTRES_TO_WIN) {
        struct order orders[PROVINCES_END];
        struct report report;
        size_t count = 0;
        EACH_POWER (power)
            count = add_orders(&board, power, power == hero ? skill : rivals, &rng, orders, count);
        adjudicate(&board, orders, count, &report);
        board_advance(&board);
        EACH_PROVINCE (province) {
            const struct report_entry *entry = &report.entries[province];
            bool worked = entry->order.unit.power == hero && entry->result == RESULT_OK;
            tally->supports += worked && entry->order.verb == SUPPORT;
            tally->convoys += worked && entry->order.verb == CONVOY;
        }
    }
    int centres = board_count_centres(&board, hero), ahead = 0;
    EACH_POWER (power)
        ahead += centres > board_count_centres(&board, power);
    tally->centres += centres;
    tally->led += ahead == POWERS - 1;
    tally->won += centres >= CENTRES_TO_WIN;
}

/* One bot plays each power in turn, against six rivals. */
static struct tally match(int skill, int rivals, int games, int years)
{
    struct tally tally = {0};
    for (int seed = 0; seed < games; seed++)
        play(seed, skill, rivals, years, &tally);
    return tally;
}

static void even_the_easy_bot_beats_random_orders(void **state)
{
    struct tally tally = match(SKILL_QUICK, RANDOM, POWERS, 6);
    assert_true(tally.led >= POWERS - 1);
    assert_true(tally.centres >= 9 * POWERS); /* an even share is under 5 */
    assert_true(tally.supports > 0);
}

static void the_medium_bot_beats_random_orders_with_support_and_convoy(void **state)
{
    struct tally tally = match(SKILL_FAIR, RANDOM, POWERS, 6);
    assert_int_equal(tally.led, POWERS);
    assert_true(tally.centres >= 11 * POWERS);
    assert_true(tally.supports > 5 * POWERS);
    assert_true(tally.convoys > 0);
}

static void the_hard_bot_finds_the_supported_attack(void **state)
{
    int munich = atlas_find("mun"), burgundy = atlas_find("bur"), ruhr = atlas_find("ruh");
    struct board board = board_opening();
    board.season = AUTUMN;
    memset(board.units, 0, sizeof board.units);
    EACH_PROVINCE (province)
        board.owners[province] = atlas[province].centre ? FRANCE : NEUTRAL;
    board.owners[munich] = GERMANY;
    board.units[munich] = (struct unit){ARMY, GERMANY, munich};
    board.units[burgundy] = (struct unit){ARMY, FRANCE, burgundy};
    board.units[ruhr] = (struct unit){ARMY, FRANCE, ruhr};

    struct rng rng = {1};
    struct order orders[PROVINCES_END];
    struct report report;
    adjudicate(&board, orders, add_orders(&board, FRANCE, SKILL_STRONG, &rng, orders, 0), &report);
    assert_int_equal(board.units[munich].power, FRANCE);
}

static void print_table(int games)
{
    static const char *const names[] = {"random", "easy", "medium", "hard"};
    printf("bot     rivals  centres  led  won (of %d games, to the end of 1910)\n", games);
    for (int rivals = RANDOM; rivals < SKILL_STRONG; rivals++) {
        for (int skill = rivals + 1; skill <= SKILL_STRONG; skill++) {
            struct tally tally = match(skill, rivals, games, 10);
            printf("%-7s %-7s %7.1f %4d %4d\n", names[skill + 1], names[rivals + 1],
                   (double)tally.centres / games, tally.led, tally.won);
        }
    }
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        print_table((int)strtol(argv[1], NULL, 10));
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_the_easy_bot_beats_random_orders),
        cmocka_unit_test(the_medium_bot_beats_random_orders_with_support_and_convoy),
        cmocka_unit_test(the_hard_bot_finds_the_supported_attack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
