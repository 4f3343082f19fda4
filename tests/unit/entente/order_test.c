#include "common/mem.h"
#include "node/games/entente/rules/legal.h"
#include "tests/support/test.h"

struct example {
    const char *typed, *expected; /* the order as it is written back, or why it is refused */
};

/* With a board, the orders are checked too. */
static void check(const struct example *examples, size_t count, const struct board *board,
                  int power)
{
    for (size_t i = 0; i < count; i++) {
        struct order order;
        struct order_fault fault;
        struct buf text = {0};
        const char *reason = order_parse(examples[i].typed, &order, &fault) ? NULL : fault.reason;
        order.unit.power = power;
        if (!reason && board)
            reason = legal_check(board, &order);
        if (!reason)
            order_write(&text, &order);
        assert_string_equal(reason ? reason : buf_text(&text), examples[i].expected);
        buf_free(&text);
    }
}

static void reads_orders_as_players_write_them(void **state)
{
    static const struct example examples[] = {
        {"A Par-Bur", "A par - bur"},
        {"par bur", "par - bur"},
        {"  a PAR -> bur. ", "A par - bur"},
        {"A Par\u00a0–\u00a0Bur", "A par - bur"},
        {"par→bur", "par - bur"},
        {"Army Paris moves to Burgundy", "A par - bur"},
        {"move the army", "unknown_place"},
        {"move par to burg", "par - bur"},
        {"F(Lon) Stands", "F lon H"},
        {"lon h", "lon H"},
        {"mar s par-bur", "mar S par - bur"},
        {"A Mar SUPPORTS A Par", "A mar S A par"},
        {"A mar sup German A bur holds", "A mar S A bur"},
        {"A mar supports par to hold", "A mar S par"},
        {"nth s English Channel", "nth S eng"},
        {"nth s English F eng to bel", "nth S F eng - bel"},
        {"Fleet North Sea convoys Army London to Norway", "F nth C A lon - nwy"},
        {"F Mid-Atlantic Ocean - Spain (north coast)", "F mao - spa/nc"},
        {"F mid-spa(sc)", "F mao - spa/sc"},
        {"f St. Petersburg/SC - Gulf of Bothnia", "F stp/sc - bot"},
        {"spa-nc - gol", "spa/nc - lyo"},
        {"A nwy - swe via Convoy", "A nwy - swe via convoy"},
        {"F tri R alb", "F tri - alb"},
        {"F tri retreats to Albania", "F tri - alb"},
        {"build fleet stp nc", "Build F stp/nc"},
        {"A par B", "Build A par"},
        {"Remove pic", "Disband pic"},
        {"A pic disband", "Disband A pic"},
        {"", "unreadable"},
        {"A par", "unreadable"},
        {"A par - bur - mun", "unreadable"},
        {"F nth C A lon", "unreadable"},
        {"A par - Atlantis", "unknown_place"},
        {"F nth - nor", "ambiguous_place"},
        {"F mao - spa/ec", "unknown_coast"},
    };
    check(examples, COUNT_OF(examples), NULL, NEUTRAL);
}

static void knows_every_province_by_all_of_its_names(void **state)
{
    EACH_PLACE (place) {
        const char *names[2 + ALIASES_MAX] = {atlas[place].id, atlas[place].name};
        memcpy(names + 2, atlas[place].aliases, sizeof atlas[place].aliases);
        for (size_t i = 0; i < COUNT_OF(names) && names[i]; i++) {
            struct buf text = {0};
            struct order order;
            buf_printf(&text, "%s - %s", names[i], names[i]);
            assert_true(order_parse(buf_text(&text), &order, NULL));
            assert_int_equal(order.unit.place, place);
            assert_int_equal(order.to, place);
            buf_free(&text);
        }
    }
}

static void completes_a_legal_order_and_says_what_is_wrong_with_another(void **state)
{
    static const struct example movement[] = {
        {"stp - bot", "F stp/sc - bot"},
        {"F war - gal", "A war - gal"},
        {"mos s sev", "A mos S F sev"},
        {"sev s ank - bla", "F sev S F ank - bla"},
        {"ukr - gal", "no_unit"},
        {"par - bur", "not_yours"},
        {"war - ber", "unreachable"},
        {"stp - bar", "unreachable"},
        {"mos s ukr", "no_other_unit"},
        {"sev s mos", "cannot_support"},
        {"sev c mos - ank", "cannot_convoy"},
        {"build A mos", "wrong_phase"},
    };
    static const struct example winter[] = {
        {"build mos", "Build A mos"},      {"build stp/nc", "Build F stp/nc"},
        {"build stp", "kind_needed"},      {"build F stp", "coast_needed"},
        {"build F mos", "cannot_build"},   {"build A war", "cannot_build"},
        {"disband war", "cannot_disband"}, {"war - gal", "wrong_phase"},
    };
    struct board board = board_opening();
    check(movement, COUNT_OF(movement), &board, RUSSIA);
    board.stage = ADJUSTMENTS;
    board.units[atlas_find("mos")] = board.units[atlas_find("stp")] = (struct unit){0};
    check(winter, COUNT_OF(winter), &board, RUSSIA);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_orders_as_players_write_them),
        cmocka_unit_test(knows_every_province_by_all_of_its_names),
        cmocka_unit_test(completes_a_legal_order_and_says_what_is_wrong_with_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
