/* Cleaning what people type, reading codes, and writing and reading JSON. */
#include "tests/support/test.h"

#include "common/code.h"
#include "common/field.h"
#include "common/jw.h"
#include "common/mem.h"
#include "common/rng.h"
#include "common/text.h"

static void check_clean(const char *text, size_t limit, const char *expected)
{
    struct buf out = {0};
    text_clean(&out, text, limit);
    assert_string_equal(buf_text(&out), expected);
    buf_free(&out);
}

static void cleaning_keeps_only_what_can_be_seen(void **state)
{
    check_clean("  An \t\r\n Bình\u00a0", 20, "An Bình");
    check_clean("a\x1b[2Jb\x7f\xc2\x9b", 20, "a[2Jb");
    check_clean("\u202ea\u202c\u200bb\u2066c\u2069\ufeff", 20, "abc");
    check_clean("\u3164\u2800\u200d\U000e0041", 20, "");
    check_clean("x\xff\xc3y\xed\xa0\x80", 20, "xy");
    check_clean("<b>&\"", 20, "<b>&\"");
}

static void cleaning_composes_marks_and_limits_their_stack(void **state)
{
    check_clean("Vie\u0323\u0302t", 20, "Việt");
    check_clean("x\u0300\u0301\u0302\u0303\u0304y", 20, "x\u0300\u0301y");
    check_clean("x\u0300\u200b\u0301\u200b\u0302", 20, "x\u0300\u0301");
    check_clean("ệ\u0301\u0301", 20, "ệ");
    check_clean("\u0301a \u0301b", 20, "a b");
}

static void cleaning_leaves_emoji_whole(void **state)
{
    check_clean("\u2764\ufe0f", 20, "\u2764\ufe0f");
    check_clean("\U0001f469\u200d\U0001f4bb", 20, "\U0001f469\u200d\U0001f4bb");
    check_clean("\U0001f469\u200d\U0001f4bb", 2, "\U0001f469");
}

static void the_limit_counts_composed_characters(void **state)
{
    check_clean("e\u0302\u0301e\u0302\u0301e\u0302\u0301", 2, "ếế");
    check_clean("ab cd", 3, "ab");
    check_clean("\u200b\u200b\u200bab", 2, "ab");
}

static void a_code_is_read_as_people_write_it(void **state)
{
    struct code code;
    assert_true(code_parse(" k7m-2 qx", &code));
    assert_string_equal(code.text, "K7M2QX");

    static const char *const wrong[] = {NULL,     "",       "K7M2Q",  "K7M2QXX", "K7M2Q0", "K7M2QO",
                                        "K7M2Q1", "K7M2Qi", "K7M2QL", "K7M2Q}",  "K7M2é"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(code_parse(wrong[i], &code));
}

static void every_code_that_is_made_can_be_read(void **state)
{
    struct rng rng = {1};
    for (int i = 0; i < 1000; i++) {
        struct code made = code_from_random(rng_next(&rng)), read;
        assert_true(code_parse(made.text, &read));
        assert_int_equal(code_number(read), code_number(made));
    }
    assert_int_not_equal(code_number(code_from_random(0)), code_number(code_from_random(1)));
}

static void the_writer_puts_commas_where_they_belong(void **state)
{
    struct buf out = {0};
    jw_object(&out, NULL);
    jw_string(&out, "a", "[");
    jw_array(&out, "b");
    jw_int(&out, NULL, INT64_MIN);
    jw_int(&out, NULL, 0);
    jw_object(&out, NULL);
    jw_object_end(&out);
    jw_string(&out, NULL, NULL);
    jw_array_end(&out);
    jw_raw(&out, NULL, "", 0);
    jw_raw(&out, NULL, "\"c\":1", 5);
    jw_hex(&out, "d", (const uint8_t[]){0, 0xaf}, 2);
    jw_bool(&out, "e", false);
    jw_object_end(&out);
    assert_string_equal(
        buf_text(&out),
        "{\"a\":\"[\",\"b\":[-9223372036854775808,0,{},null],\"c\":1,\"d\":\"00af\",\"e\":false}");
    buf_free(&out);
}

static void any_bytes_make_one_line_that_parses_and_valid_text_survives(void **state)
{
    static const char *const pieces[] = {
        "a",          "\"",   "\\",       "\n",   "\x01", "\x7f",         "ệ",
        "\U0001f600", "\xff", "\xc0\x80", "\xe1", "\xbb", "\xed\xa0\x80", "\xf4\x90\x80\x80"};
    struct rng rng = {1};
    for (int round = 0; round < 2000; round++) {
        struct buf text = {0}, out = {0};
        for (uint32_t count = rng_below(&rng, 5); count; count--)
            buf_add_text(&text, pieces[rng_below(&rng, COUNT_OF(pieces))]);
        jw_string(&out, NULL, buf_text(&text));
        assert_null(strchr(buf_text(&out), '\n'));

        json_t *read = json_loads(out.data, JSON_DECODE_ANY, NULL), *valid = json_string(text.data);
        assert_non_null(read);
        assert_true(!valid || json_equal(read, valid));
        json_decref(read);
        json_decref(valid);
        buf_free(&text);
        buf_free(&out);
    }
}

static void fields_are_read_only_with_the_right_type_and_range(void **state)
{
    json_t *object = json_of("{'n':5,'real':5.0,'text':'5','null':null}");
    int64_t value = 1;
    assert_false(field_int(object, "n", 0, 4, &value));
    assert_false(field_int(object, "real", 0, 9, &value));
    assert_false(field_optional_int(object, "text", 0, 9, &value));
    assert_true(field_optional_int(object, "null", 0, 9, &value));
    assert_true(field_optional_int(NULL, "n", 0, 9, &value));
    assert_int_equal(value, 1);
    assert_true(field_int(object, "n", 5, 5, &value));
    assert_int_equal(value, 5);
    assert_null(field_text(object, "n"));
    json_decref(object);

    uint8_t bytes[2];
    assert_false(field_unhex("00a", bytes, 2));
    assert_false(field_unhex("00zz", bytes, 2));
    assert_true(field_unhex("00aF", bytes, 2));
    assert_int_equal(bytes[1], 0xaf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cleaning_keeps_only_what_can_be_seen),
        cmocka_unit_test(cleaning_composes_marks_and_limits_their_stack),
        cmocka_unit_test(cleaning_leaves_emoji_whole),
        cmocka_unit_test(the_limit_counts_composed_characters),
        cmocka_unit_test(a_code_is_read_as_people_write_it),
        cmocka_unit_test(every_code_that_is_made_can_be_read),
        cmocka_unit_test(the_writer_puts_commas_where_they_belong),
        cmocka_unit_test(any_bytes_make_one_line_that_parses_and_valid_text_survives),
        cmocka_unit_test(fields_are_read_only_with_the_right_type_and_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
