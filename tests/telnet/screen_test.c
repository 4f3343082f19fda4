#include "gateway/telnet/screen.h"
#include "tests/support/test.h"

static void assert_drawn(struct screen screen, const char *spans, const char *expected)
{
    struct buf out = {0};
    json_t *line = json_of("%s", spans);
    screen_draw(screen, line, &out);
    assert_string_equal(buf_text(&out), expected);
    json_decref(line);
    buf_free(&out);
}

static void lines_wrap_between_words_by_their_width_on_screen(void **state)
{
    struct screen narrow = {.width = 11};
    assert_drawn(narrow, "[{'text':'được rồi ạ và '},{'text':'the lan'},{'text':'tern'}]",
                 "được rồi ạ\r\nvà the\r\nlantern");
    assert_drawn(narrow, "[{'text':'0123456789abc'}]", "0123456789\r\nabc");
    assert_drawn(narrow, "[{'text':'森森森森森森'}]", "森森森森森\r\n森");
    assert_drawn(narrow, "[]", "");
}

static void speech_that_wraps_is_indented(void **state)
{
    assert_drawn((struct screen){.width = 12},
                 "[{'text':'An','style':'player'},{'text':' says, hi Chi leaves'}]",
                 "An says, hi\r\n  Chi\r\n  leaves");
}

static void colour_ends_with_each_row(void **state)
{
    const char *spans =
        "[{'text':'a '},{'text':'red herring','style':'error'},{'text':'!','style':'new'}]";
    assert_drawn((struct screen){.width = 10, .colour = true}, spans,
                 "a \033[0;31mred\033[0m\r\n\033[0;31mherring\033[0m!");
    assert_drawn((struct screen){.width = 80}, spans, "a red herring!");
}

static void no_control_character_gets_through(void **state)
{
    assert_drawn(
        (struct screen){.width = 80},
        "[{'text':'a\\u001b[2Jb\\r\\n\\u0007\\u007f\\u009b\\u202e\\u00ff','style':'\\u001b'},7]",
        "a[2Jbÿ");
}

static void a_terminal_without_utf8_gets_ascii(void **state)
{
    assert_drawn((struct screen){.width = 80, .ascii_only = true}, "[{'text':'Đường về 森'}]",
                 "Duong ve ?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_wrap_between_words_by_their_width_on_screen),
        cmocka_unit_test(speech_that_wraps_is_indented),
        cmocka_unit_test(colour_ends_with_each_row),
        cmocka_unit_test(no_control_character_gets_through),
        cmocka_unit_test(a_terminal_without_utf8_gets_ascii),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
