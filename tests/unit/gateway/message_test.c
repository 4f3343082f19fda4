#include "common/field.h"
#include "common/mem.h"
#include "common/skim.h"
#include "gateway/route/message.h"
#include "tests/support/test.h"

#include <stdlib.h>

/* Single quotes stand for double ones. The copy has no spare byte, so ASan sees any overrun. */
static struct message read_start(const char *quoted, size_t length)
{
    char *text = xcalloc(length, 1);
    for (size_t i = 0; i < length; i++)
        text[i] = quoted[i] == '\'' ? '"' : quoted[i];
    struct message message = message_read(text, length);
    json_decref(message.json);
    free(text);
    return (struct message){.kind = message.kind, .seq = message.seq};
}

static void expect_bad(const char *quoted, int64_t seq)
{
    struct message message = read_start(quoted, strlen(quoted));
    if (message.kind != MESSAGE_BAD || message.seq != seq)
        fail_msg("%.80s: kind %d, seq %lld", quoted, message.kind, (long long)message.seq);
}

static void expect_seq_on_either_side(const char *member)
{
    struct buf before = {0}, after = {0};
    buf_printf(&before, "{'seq':7,'t':'chat',%s}", member);
    buf_printf(&after, "{'t':'chat',%s,'seq':7}", member);
    expect_bad(buf_text(&before), 7);
    expect_bad(buf_text(&after), 7);
    buf_free(&before);
    buf_free(&after);
}

static void a_command_that_is_too_deep_keeps_its_seq(void **state)
{
    const char *deepest = "{'t':'chat','x':[[[[[[['[[']]]]]]],'seq':7}";
    assert_int_equal(read_start(deepest, strlen(deepest)).kind, MESSAGE_REQUEST);

    static const int depths[] = {8, JSON_PARSER_MAX_DEPTH + 1};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        struct buf member = {0};
        buf_add_text(&member, "'x':");
        for (int level = 0; level < 2 * depths[i]; level++)
            buf_add_byte(&member, level < depths[i] ? '[' : ']');
        expect_seq_on_either_side(buf_text(&member));
        buf_free(&member);
    }
}

static void a_command_that_jansson_rejects_keeps_its_seq(void **state)
{
    static const char *const members[] = {
        "'x':100000000000000000000",
        "'x':-100000000000000000000",
        "'x':1e999",
        "'x':1,'x':2",
        "'x':'\\ud83d'",
        "'\\u0000':1",
        "'x':'\xff'",
        "'x':NaN",
        "'x':'\\'}\\\\','y':1e999",
    };
    for (size_t i = 0; i < COUNT_OF(members); i++)
        expect_seq_on_either_side(members[i]);
    expect_bad(" {\n'x' : 1e999 , '\\u0073eq'\t: 0 } ", 0);
    expect_bad("{'t':'chat','seq':6,'seq':7}", 7);
    expect_bad("{'x':1e999,'seq':9007199254740991}", 9007199254740991);
    expect_bad("{'seq':7}", 7);
}

static void a_real_that_fits_is_left_for_the_room_to_judge(void **state)
{
    const char *text = "{'t':'chat','x':1e20,'seq':7}";
    struct message message = read_start(text, strlen(text));
    assert_int_equal(message.kind, MESSAGE_REQUEST);
    assert_int_equal(message.seq, 7);
}

static void nothing_else_is_taken_for_the_seq(void **state)
{
    static const char *const texts[] = {
        "{'x':1e999,'y':{'seq':7}}",
        "{'x':1e999,'y':[{'seq':7}]}",
        "{'x':1e999,'y':'\\'seq\\':7,'}",
        "{'x':1e999,'y':'seq','sequel':7,'seq\\u0000':7}",
        "{'x':1e999,'seq':'7'}",
        "{'x':1e999,'seq':-7}",
        "{'x':1e999,'seq':7.5}",
        "{'x':1e999,'seq':7e1}",
        "{'x':1e999,'seq':9007199254740992}",
        "{'seq':100000000000000000000}",
        "{'x':1}{'seq':7}",
        "['seq':7,1]",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        expect_bad(texts[i], -1);
    expect_bad("{'seq':7,'y':{'seq':8},'x':1e999}", 7);
}

static void a_command_cut_short_has_its_whole_seq_or_none(void **state)
{
    const char *text = "{'t':'a\\'b','seq':123,'x':['\\\\']}";
    size_t known_from = strstr(text, "123,") - text + strlen("123,");
    for (size_t length = 1; length < strlen(text); length++) {
        struct message message = read_start(text, length);
        assert_int_equal(message.kind, MESSAGE_BAD);
        assert_int_equal(message.seq, length < known_from ? -1 : 123);
    }
}

/* Returns whether it was skimmed. */
static bool expect_agreement(const char *bytes, size_t length)
{
    char *text = memcpy(xcalloc(length, 1), bytes, length);
    struct skimmed found;
    bool is_skimmed = skim(text, length, &found);
    json_t *parsed = json_loadb(text, length, JSON_REJECT_DUPLICATES, NULL);
    json_t *built = is_skimmed ? skimmed_to_json(&found) : NULL;
    if (is_skimmed && !json_equal(built, parsed))
        fail_msg("%.*s", (int)length, text);

    struct message message = message_read(text, length);
    int64_t seq = -1;
    if (message.kind != MESSAGE_BAD &&
        !(field_text(parsed, "t") && field_optional_int(parsed, "seq", 0, FIELD_INT_MAX, &seq) &&
          seq == message.seq))
        fail_msg("%.*s", (int)length, text);
    json_decref(message.json);
    json_decref(built);
    json_decref(parsed);
    free(text);
    return is_skimmed;
}

static void skimming_agrees_with_parsing_after_any_change_of_a_byte(void **state)
{
    static const char *const commands[] = {
        "{\"t\":\"play\",\"seq\":10,\"word\":\"học sinh 😀\",\"u\":\"퀀\"}",
        "{\"sep\":-10,\"seq\":900719925474099,\"a\":true,\"b\":null,\"t\":\"x\"}",
        "{\"t\":\"x\",\"seq\":-0,\"no\":false}",
        "{\"t\":\"a_name_that_has_31_letters_in_i\",\"\":\"\"}",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        size_t length = strlen(commands[i]);
        assert_true(expect_agreement(commands[i], length));
        for (size_t at = 0; at <= length; at++) {
            char text[128];
            expect_agreement(commands[i], at);
            for (int edit = 0; edit < 2 * 256; edit++) {
                size_t inserts = edit / 256 || at == length;
                memcpy(text, commands[i], at);
                memcpy(text + at + inserts, commands[i] + at, length - at);
                text[at] = (char)edit;
                expect_agreement(text, length + inserts);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_that_is_too_deep_keeps_its_seq),
        cmocka_unit_test(a_command_that_jansson_rejects_keeps_its_seq),
        cmocka_unit_test(a_real_that_fits_is_left_for_the_room_to_judge),
        cmocka_unit_test(nothing_else_is_taken_for_the_seq),
        cmocka_unit_test(a_command_cut_short_has_its_whole_seq_or_none),
        cmocka_unit_test(skimming_agrees_with_parsing_after_any_change_of_a_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
