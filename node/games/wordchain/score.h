/* What a word earns. The score is shown beside the game, and never decides it. */
#pragma once

#include <stdint.h>

struct scoring {
    uint32_t chain_length; /* before this word, with the opening */
    int syllables;
    int64_t left_ms, limit_ms;
    uint32_t link_words; /* how many words in the list start as this one does */
};

int score_word(const struct scoring *scoring);
