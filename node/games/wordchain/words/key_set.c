#include "node/games/wordchain/words/key_set.h"

#include "common/mem.h"

#include <stdlib.h>

enum { CAPACITY_MIN = 8, BYTES_A_KEY = sizeof(uint64_t) + 2 * sizeof(uint32_t) };

/* The slot that holds the key, or the empty one where it belongs. */
static uint32_t *slot_for(const struct key_set *set, uint64_t key)
{
    uint32_t mask = 2 * set->capacity - 1, at = key & mask;
    while (set->slots[at] && set->keys[set->slots[at] - 1] != key)
        at = (at + 1) & mask;
    return &set->slots[at];
}

uint32_t key_set_find(const struct key_set *set, uint64_t key)
{
    return set->count ? *slot_for(set, key) - 1 : KEY_ABSENT;
}

static void grow(struct key_set *set)
{
    struct key_set old = *set;
    set->capacity = old.capacity ? 2 * old.capacity : CAPACITY_MIN;
    set->keys = xcalloc(set->capacity, BYTES_A_KEY);
    set->slots = (uint32_t *)(set->keys + set->capacity);
    for (uint32_t number = 0; number < old.count; number++) {
        set->keys[number] = old.keys[number];
        *slot_for(set, old.keys[number]) = number + 1;
    }
    free(old.keys);
}

uint32_t key_set_add(struct key_set *set, uint64_t key)
{
    if (set->count == set->capacity)
        grow(set);
    uint32_t *slot = slot_for(set, key);
    if (!*slot) {
        set->keys[set->count] = key;
        *slot = ++set->count;
    }
    return *slot - 1;
}

struct key_set key_set_copy(const struct key_set *set)
{
    struct key_set copy = *set;
    if (set->keys) {
        copy.keys = xmemdup(set->keys, (size_t)set->capacity * BYTES_A_KEY);
        copy.slots = (uint32_t *)(copy.keys + copy.capacity);
    }
    return copy;
}

void key_set_free(struct key_set *set)
{
    free(set->keys);
    *set = (struct key_set){0};
}
