#include "node/script/value.h"

#include "common/mem.h"
#include "common/minmax.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

enum { FEW_KEYS = 16 }; /* among which a short one is found sooner by trying each */

struct value value_integer(int64_t integer)
{
    return (struct value){.type = VALUE_INTEGER, .integer = integer};
}

struct value value_boolean(bool boolean)
{
    return (struct value){.type = VALUE_BOOLEAN, .integer = boolean};
}

struct value value_string(const char *bytes, size_t count)
{
    if (count > SHORT_STRING_MAX)
        return (struct value){VALUE_STRING, .count = count, .bytes = bytes};
    uint64_t packed = 0;
    for (size_t i = 0; i < count; i++)
        packed |= (uint64_t)(uint8_t)bytes[i] << 8 * i;
    return (struct value){VALUE_STRING, .count = count, .integer = (int64_t)htole64(packed)};
}

struct value value_text(const char *text)
{
    return value_string(text, strlen(text));
}

static bool is_short(const struct value *value)
{
    return value->type == VALUE_STRING && value->count <= SHORT_STRING_MAX;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_strings(const struct value *a, const struct value *b)
{
    int order = is_short(a) && is_short(b)
                    ? COMPARE(be64toh(a->integer), be64toh(b->integer))
                    : memcmp(value_bytes(a), value_bytes(b), min_of(a->count, b->count));
    return order ? order : COMPARE(a->count, b->count);
}

int value_compare(const struct value *a, const struct value *b)
{
    if (a->type != b->type)
        return a->type - b->type;
    if (a->type == VALUE_STRING)
        return compare_strings(a, b);
    return a->type == VALUE_FLOAT ? COMPARE(a->real, b->real) : COMPARE(a->integer, b->integer);
}

uint32_t value_position(const struct value *table, const struct value *key)
{
    uint32_t low = 0, high = table->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (value_compare(&table->entries[middle].key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Whether the keys of a table's first `count` entries are 1 to `count`. */
static bool begins_with_list(const struct value *table, int64_t count)
{
    if (count < 1 || count > table->count)
        return false;
    const struct value *first = &table->entries[0].key, *last = &table->entries[count - 1].key;
    return last->type == VALUE_INTEGER && last->integer == count && first->integer == 1;
}

static struct entry *find(const struct value *table, const struct value *key)
{
    if (key->type == VALUE_INTEGER && begins_with_list(table, key->integer))
        return &table->entries[key->integer - 1];
    if (is_short(key) && table->count <= FEW_KEYS) {
        for (uint32_t i = 0; i < table->count; i++) {
            const struct value *each = &table->entries[i].key;
            if (each->integer == key->integer && each->count == key->count && is_short(each))
                return &table->entries[i];
        }
        return NULL;
    }
    uint32_t at = value_position(table, key);
    bool found = at < table->count && value_compare(&table->entries[at].key, key) == 0;
    return found ? &table->entries[at] : NULL;
}

const struct value *value_get(const struct value *table, struct value key)
{
    static const struct value nil;
    const struct entry *entry = table->type == VALUE_TABLE ? find(table, &key) : NULL;
    return entry ? &entry->value : &nil;
}

const struct value *value_field(const struct value *table, const char *name)
{
    return value_get(table, value_text(name));
}

int64_t value_length(const struct value *table)
{
    if (begins_with_list(table, table->count))
        return table->count;
    struct value one = value_integer(1);
    int64_t first = value_position(table, &one), low = 0, high = table->count - first;
    while (low < high) {
        int64_t middle = high - (high - low) / 2;
        const struct value *key = &table->entries[first + middle - 1].key;
        if (key->type == VALUE_INTEGER && key->integer == middle)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static int64_t entry_weight(const struct entry *entry)
{
    return ENTRY_WEIGHT + value_weight(&entry->key) + value_weight(&entry->value);
}

int64_t value_weight(const struct value *value)
{
    int64_t weight = value->type == VALUE_STRING ? value->count : 0;
    for (uint32_t i = 0; value->type == VALUE_TABLE && i < value->count; i++)
        weight += entry_weight(&value->entries[i]);
    return weight;
}

int value_depth(const struct value *value)
{
    if (value->type != VALUE_TABLE)
        return 0;
    int deepest = 0;
    for (uint32_t i = 0; i < value->count; i++)
        deepest = (int)max_of(deepest, value_depth(&value->entries[i].value));
    return deepest + 1;
}

void value_free(struct value *value)
{
    if (value->type == VALUE_STRING && !is_short(value))
        free((char *)value->bytes);
    if (value->type == VALUE_TABLE || value->type == VALUE_PATCH) {
        for (uint32_t i = 0; i < value->count; i++) {
            value_free(&value->entries[i].key);
            value_free(&value->entries[i].value);
        }
        free(value->entries);
    }
    *value = (struct value){0};
}

static struct value take(struct value *value)
{
    struct value taken = *value;
    *value = (struct value){0};
    return taken;
}

/* Drops the entries whose values are nil. */
static void close_gaps(struct value *table)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        if (table->entries[i].value.type == VALUE_NIL)
            value_free(&table->entries[i].key);
        else
            table->entries[kept++] = table->entries[i];
    }
    table->count = kept;
    table->entries = xrealloc(table->entries, max_of(kept, 1), sizeof *table->entries);
}

/* Takes the patch's `added` entries that still have values, moving each old entry at most once. */
static void merge(struct value *table, struct value *patch, uint32_t added)
{
    table->entries = xrealloc(table->entries, table->count + added, sizeof *table->entries);
    struct value unmoved = *table;
    table->count += added;
    for (uint32_t i = patch->count; added;) {
        struct entry *change = &patch->entries[--i];
        if (change->value.type == VALUE_NIL)
            continue;
        uint32_t at = value_position(&unmoved, &change->key);
        struct entry *place = &table->entries[at];
        memmove(place + added, place, (unmoved.count - at) * sizeof *place);
        place[--added] = (struct entry){take(&change->key), take(&change->value)};
        unmoved.count = at;
    }
}

bool value_patch(struct value *table, struct value *patch, int64_t *weight)
{
    bool fits = table->type == VALUE_TABLE && patch->type == VALUE_PATCH, removed = false;
    uint32_t added = 0;
    for (uint32_t i = 0; fits && i < patch->count; i++) {
        struct entry *change = &patch->entries[i], *old = find(table, &change->key);
        bool sets = change->value.type != VALUE_NIL;
        if (change->value.type == VALUE_PATCH) {
            fits = old && value_patch(&old->value, &change->value, weight);
            continue;
        }
        *weight += (sets ? entry_weight(change) : 0) - (old ? entry_weight(old) : 0);
        if (old) {
            value_free(&old->value);
            old->value = take(&change->value);
            removed |= !sets;
        } else {
            added += sets;
        }
    }
    if (removed)
        close_gaps(table);
    if (fits && added)
        merge(table, patch, added);
    value_free(patch);
    return fits;
}
