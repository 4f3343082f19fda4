#include "node/games/world/play/password.h"
#include "tests/unit/world/inn.h"

#define COLLAPSED "\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD"

static const char *set_password(const char *name, const char *password)
{
    struct buf hash = {0};
    assert_true(password_hash_now(password, 8192, &hash));
    const char *refusal = operate(
        json_pack("{s:s, s:s, s:s}", "t", "password", "name", name, "hash", buf_text(&hash)));
    buf_free(&hash);
    return refusal;
}

static void a_password_that_lost_letters_is_refused_at_every_prompt(void **state)
{
    TAVERN_WITH("An");
    knock(2);
    type(2, "Chi");
    assert_has(type(2, COLLAPSED), "not UTF-8");
    assert_has(type(2, "sesame \uAC00\u11A7"), "U+11A7");
    assert_string_equal(asked(2), "new_password");
    type(2, PASSWORD);
    assert_has(type(2, PASSWORD "\uFFFD"), "not UTF-8");
    assert_string_equal(asked(2), "again");
    type(1, "password");
    assert_has(type(1, COLLAPSED), "not UTF-8");
}

static void a_mended_line_is_not_the_password_that_it_has_become(void **state)
{
    TAVERN_WITH("An");
    assert_null(set_password("An", "open\1sesame"));
    knock(2);
    type(2, "An");
    stage_send(stage, 2, "{'t':'line','text':'open\\u0001sesame','mended':true}");
    assert_has(heard(2), "a NUL");
    assert_has(type(2, "open\1sesame"), "The Taproom");
}

static void nothing_is_trimmed_cleaned_or_cut_from_a_password(void **state)
{
    const char *others[] = {PASSWORD " ",  " " PASSWORD,      "open  sesame", "open\tsesame",
                            PASSWORD "\2", PASSWORD "\u200B", "Open sesame",  "open\u00A0sesame"};
    TAVERN_WITH("An");
    type(1, "password");
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        type(1, PASSWORD);
        assert_has(type(1, "%s", others[i]), "differ");
    }
    type(1, "%0128d", 1);
    assert_has(type(1, "%0128d0", 1), "differ");
}

static void a_collapsed_password_opens_for_nobody_until_an_operator_replaces_it(void **state)
{
    TAVERN_WITH("An");
    type(1, "get lantern");
    assert_null(set_password("An", COLLAPSED));
    assert_false(stage->clients[1].inside);
    knock(2);
    type(2, "An");
    assert_has(type(2, COLLAPSED), "ask the server's operator");
    assert_string_equal(asked(2), "password");

    assert_non_null(set_password("Nobody", "a new one"));
    assert_non_null(operate(json_of("{'t':'password','name':'An','hash':'a new one'}")));
    assert_null(set_password("an", "a new one"));
    type(2, "a new one");
    assert_has(type(2, "inventory"), "lantern");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        INN_TEST(a_password_that_lost_letters_is_refused_at_every_prompt),
        INN_TEST(a_mended_line_is_not_the_password_that_it_has_become),
        INN_TEST(nothing_is_trimmed_cleaned_or_cut_from_a_password),
        INN_TEST(a_collapsed_password_opens_for_nobody_until_an_operator_replaces_it),
    };
    return cmocka_run_group_tests(tests, inn_open, inn_close);
}
