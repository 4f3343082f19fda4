#include "tests/fuzz/support/fuzz.h"

#include "tests/support/stage.h"

#include <stdlib.h>

const struct rules *fuzz_rules(void)
{
    static const char *const settings[] = {
        "PARLOR_WORDS_VI=" SOURCE_DIR "/tests/fuzz/seeds/words/vi",
        "PARLOR_WORDS_EN=" SOURCE_DIR "/tests/fuzz/seeds/words/en",
        "PARLOR_PASSWORD_MEMORY=8",
        NULL,
    };
    static const struct rules *rules;
    if (!rules) {
        setenv("CMOCKA_TEST_ABORT", "1", 1); /* so that the stage's checks say what they found */
        rules = stage_rules(NULL, settings);
    }
    return rules;
}

struct lines lines_of(const uint8_t *data, size_t size)
{
    return (struct lines){.rest = (const char *)data, .rest_length = size};
}

bool lines_next(struct lines *lines)
{
    if (!lines->rest_length)
        return false;
    const char *end = memchr(lines->rest, '\n', lines->rest_length);
    lines->text = lines->rest;
    lines->length = end ? (size_t)(end - lines->rest) : lines->rest_length;
    lines->rest += lines->length + !!end;
    lines->rest_length -= lines->length + !!end;
    return true;
}
