#include "common/mem.h"
#include "node/store/room_log.h"
#include "tests/support/test.h"

#define AT(epoch, index, kind, text)                                                               \
    ((struct log_entry){epoch, index, LOG_##kind, text, sizeof(text) - 1})

#define assert_transcript(expected, ...)                                                           \
    do {                                                                                           \
        const struct log_entry entries[] = {__VA_ARGS__};                                          \
        struct buf transcript = {0};                                                               \
        room_log_transcribe(entries, COUNT_OF(entries), &transcript);                              \
        assert_string_equal(buf_text(&transcript), expected);                                      \
        buf_free(&transcript);                                                                     \
    } while (0)

static void a_room_is_its_last_snapshot_and_what_follows(void **unused)
{
    assert_transcript("B\nb\n", AT(1, 1, SNAPSHOT, "A"), AT(1, 2, ENTRY, "a"),
                      AT(1, 3, SNAPSHOT, "B"), AT(1, 4, ENTRY, "b"));
    assert_transcript("", AT(1, 0, CLAIM, "node"), AT(1, 2, ENTRY, "a"));
}

static void what_follows_a_gap_is_ignored_up_to_the_next_claim(void **unused)
{
    assert_transcript("A\na\nd\n", AT(1, 1, SNAPSHOT, "A"), AT(1, 2, ENTRY, "a"),
                      AT(1, 4, ENTRY, "b"), AT(1, 5, ENTRY, "c"), AT(2, 0, CLAIM, "node"),
                      AT(2, 1, ENTRY, "d"));
}

static void pieces_count_only_once_they_are_sealed(void **unused)
{
    assert_transcript("A\na\nb\n", AT(1, 1, SNAPSHOT, "A"), AT(1, 2, ENTRY, "a"),
                      AT(1, 3, PIECE, "B"), AT(1, 4, ENTRY, "b"));
    assert_transcript("BC\nb\nc\n", AT(1, 3, PIECE, "B"), AT(1, 4, ENTRY, "b"),
                      AT(1, 5, PIECE, "C"), AT(1, 6, SEAL, "2"), AT(1, 7, ENTRY, "c"));
}

static void a_seal_after_a_gap_keeps_its_snapshot_and_no_more(void **unused)
{
    assert_transcript("B\nb\n", AT(1, 3, PIECE, "B"), AT(1, 4, ENTRY, "b"), AT(1, 6, ENTRY, "c"),
                      AT(1, 7, SEAL, "2"), AT(1, 8, ENTRY, "d"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_is_its_last_snapshot_and_what_follows),
        cmocka_unit_test(what_follows_a_gap_is_ignored_up_to_the_next_claim),
        cmocka_unit_test(pieces_count_only_once_they_are_sealed),
        cmocka_unit_test(a_seal_after_a_gap_keeps_its_snapshot_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
