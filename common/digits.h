/* A number as text, for paths that cannot afford printf. */
#pragma once

#include "common/buf.h"

#include <stdint.h>
#include <string.h>

enum { DIGITS_LENGTH_MAX = 20 }; /* with a sign */

struct digits {
    char text[48]; /* with room to append another */
};

/* Writes it just before `end`, and returns where it begins. */
static inline char *digits_write_before(char *end, int64_t number)
{
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        *--end = (char)('0' + rest % 10);
    } while (rest /= 10);
    if (number < 0)
        *--end = '-';
    return end;
}

static inline void digits_write(struct buf *out, int64_t number)
{
    size_t length = 1 + (number < 0);
    for (int64_t rest = number; (rest /= 10);)
        length++;
    digits_write_before(buf_reserve(out, length) + length, number);
    out->length += length;
}

static inline struct digits digits_of(int64_t number)
{
    struct digits digits = {""};
    char room[DIGITS_LENGTH_MAX], *end = room + sizeof room;
    const char *first = digits_write_before(end, number);
    memcpy(digits.text, first, end - first);
    return digits;
}
