#include "node/games/wordchain/score.h"

enum {
    BASE = 10,
    EACH_WORD_BEFORE = 2,
    WORDS_COUNTED_MAX = 15,
    EACH_SYLLABLE_PAST_TWO = 5,
    SPEED_MAX = 10,
    SCARCITY_MAX = 15,
    SCARCITY_LOST_A_DOUBLING = 3,
};

static int64_t clamp(int64_t value, int64_t max)
{
    return value < 0 ? 0 : value > max ? max : value;
}

int score_word(const struct scoring *scoring)
{
    int scarcity = SCARCITY_MAX;
    for (uint32_t words = scoring->link_words; words > 1 && scarcity; words /= 2)
        scarcity -= SCARCITY_LOST_A_DOUBLING;

    int64_t left_ms = clamp(scoring->left_ms, scoring->limit_ms);
    return BASE + EACH_WORD_BEFORE * clamp(scoring->chain_length, WORDS_COUNTED_MAX) +
           EACH_SYLLABLE_PAST_TWO * (scoring->syllables > 2 ? scoring->syllables - 2 : 0) +
           (SPEED_MAX * left_ms + scoring->limit_ms / 2) / scoring->limit_ms + scarcity;
}
