/* Plain data, as a scripted game's state holds it. Nothing here runs Lua. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    VALUE_DEPTH_MAX = 32, /* of tables within tables, in what a script makes */
    ENTRY_WEIGHT = 8,
    SHORT_STRING_MAX = 7, /* bytes. Most keys are as short, and then need no memory of their own. */
};

/* Keys sort in this order of types. */
enum value_type {
    VALUE_NIL,
    VALUE_INTEGER,
    VALUE_FLOAT,
    VALUE_STRING,
    VALUE_BOOLEAN,
    VALUE_TABLE,
    VALUE_PATCH, /* changes to a table: an entry sets its key, removes it if nil, or patches it */
    VALUE_JSON,  /* only in a view: a table that is written already, as `bytes` with no NUL */
};

struct value {
    uint8_t type;
    bool is_map;    /* a table that is shown as an object, whatever its keys */
    uint32_t count; /* of bytes or entries */
    union {
        int64_t integer; /* or a boolean's 0 or 1 */
        double real;
        const char *bytes; /* of a string that is not short, with a NUL after them */
        char short_bytes[SHORT_STRING_MAX + 1]; /* padded with NULs */
        struct entry *entries;                  /* in the order of their keys */
    };
};

struct entry {
    struct value key, value;
};

struct value value_integer(int64_t integer);
struct value value_boolean(bool boolean);
/* These borrow the bytes, unless they are short. */
struct value value_string(const char *bytes, size_t count);
struct value value_text(const char *text);

/* A string's bytes and a NUL, which may lie within the value itself. */
static inline const char *value_bytes(const struct value *string)
{
    return string->count <= SHORT_STRING_MAX ? string->short_bytes : string->bytes;
}

/* Orders keys, as strcmp does. Tables, which only a script's own temporary tables have for keys,
 * are ordered by `integer`. */
int value_compare(const struct value *a, const struct value *b);

/* The index of a table's first entry whose key is not before `key`. */
uint32_t value_position(const struct value *table, const struct value *key);
/* Never NULL: a missing member, or any member of what is not a table, is a nil. */
const struct value *value_get(const struct value *table, struct value key);
const struct value *value_field(const struct value *table, const char *name);
/* The greatest n such that the table has all the keys 1 to n. */
int64_t value_length(const struct value *table);

/* What counts against a limit on size: ENTRY_WEIGHT for each entry, and the bytes of strings. */
int64_t value_weight(const struct value *value);
/* 0 for what is not a table. */
int value_depth(const struct value *value);

/* The next two are for values that own their memory, as those from literal_read do. */

void value_free(struct value *value);
/* Applies a patch, which it takes over, and adds the change to `weight`. False, perhaps having
 * applied a part, if it patches something that is not a table. */
bool value_patch(struct value *table, struct value *patch, int64_t *weight);
