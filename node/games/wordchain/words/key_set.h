/*
 * A set of well-mixed 64-bit keys, numbered from 0 in order of arrival. A zeroed one is empty.
 *
 * It costs 16 bytes a key and allocates only to double, where common/map.h costs 64 and a node: a
 * process has one of these for each lexicon and one for each game.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define KEY_ABSENT UINT32_MAX

struct key_set {
    uint64_t *keys;  /* by number */
    uint32_t *slots; /* 2 * capacity of them, after `keys`: a number plus one, or 0 */
    uint32_t count, capacity;
};

/* The key's number, or KEY_ABSENT. */
uint32_t key_set_find(const struct key_set *set, uint64_t key);

static inline bool key_set_has(const struct key_set *set, uint64_t key)
{
    return key_set_find(set, key) != KEY_ABSENT;
}

/* The key's number, which is the old count if it is new. */
uint32_t key_set_add(struct key_set *set, uint64_t key);

/* The caller frees the copy. */
struct key_set key_set_copy(const struct key_set *set);
void key_set_free(struct key_set *set);
