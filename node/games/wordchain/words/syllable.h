/* What Vietnamese spelling says about one syllable. Used by spelling.c alone. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { D_WITH_STROKE = 0x111 };

struct syllable {
    uint64_t key;
    uint64_t bare; /* without tone, circumflex, breve, horn or stroke */
    bool stray_mark, foreign;
};

/* `points` is lower-case and decomposed, and holds at most SPELLING_POINTS_MAX. */
struct syllable syllable_fold(const int32_t *points, int count);

static inline bool is_mark(int32_t point)
{
    return point >= 0x300 && point <= 0x36f;
}

/* The key of a sequence, from the key of all but its last element. An empty one's is 0. */
static inline uint64_t key_extend(uint64_t key, uint64_t element)
{
    key = (key ^ element) * UINT64_C(0xbf58476d1ce4e5b9) + UINT64_C(0x9e3779b97f4a7c15);
    key = (key ^ key >> 32) * UINT64_C(0x94d049bb133111eb);
    return key ^ key >> 29;
}
