/*
 * Writes JSON straight into a buffer, at a tenth of the cost of building a tree. (Reading is
 * jansson's job.) It keeps no state: the last byte written says whether a comma is due.
 *
 * `key` names a member of the open object, and is NULL for an array's element or a value alone.
 */
#pragma once

#include "common/buf.h"

#include <stdbool.h>
#include <stdint.h>

/* The halves of the functions below, for this header's own use. */
void jw_begin_any(struct buf *out, const char *key);
char *jw_begin_plain(struct buf *out, size_t key_length); /* returns where the key goes */
void jw_put_bool(struct buf *out, bool value);
void jw_put_int(struct buf *out, int64_t value);
void jw_put_text(struct buf *out, const char *text);
void jw_put_string(struct buf *out, const char *text, size_t length);

#define JW_INLINE __attribute__((always_inline)) static inline
#define JW_PLAIN_LENGTH(key) strspn(key, "abcdefghijklmnopqrstuvwxyz_")

/* Most of a view is keys, and nearly all are literals, which the compiler can check and copy. */
JW_INLINE void jw_begin(struct buf *out, const char *key)
{
    if (key && __builtin_constant_p(JW_PLAIN_LENGTH(key)) && !key[JW_PLAIN_LENGTH(key)])
        memcpy(jw_begin_plain(out, JW_PLAIN_LENGTH(key)), key, JW_PLAIN_LENGTH(key));
    else
        jw_begin_any(out, key);
}

JW_INLINE void jw_object(struct buf *out, const char *key)
{
    jw_begin(out, key);
    buf_add_byte(out, '{');
}

JW_INLINE void jw_array(struct buf *out, const char *key)
{
    jw_begin(out, key);
    buf_add_byte(out, '[');
}

void jw_object_end(struct buf *out);
void jw_array_end(struct buf *out);

JW_INLINE void jw_int(struct buf *out, const char *key, int64_t value)
{
    jw_begin(out, key);
    jw_put_int(out, value);
}

JW_INLINE void jw_bool(struct buf *out, const char *key, bool value)
{
    jw_begin(out, key);
    jw_put_bool(out, value);
}

/* Bytes that are not UTF-8 become U+FFFD, so the result always parses. */
JW_INLINE void jw_string_n(struct buf *out, const char *key, const char *text, size_t length)
{
    jw_begin(out, key);
    jw_put_string(out, text, length);
}

/* NULL is written as null. */
JW_INLINE void jw_string(struct buf *out, const char *key, const char *text)
{
    jw_begin(out, key);
    jw_put_text(out, text);
}

/* Bytes as a string of hexadecimal digits. */
void jw_hex(struct buf *out, const char *key, const uint8_t *bytes, size_t length);
/* Text that is JSON already: a value or, with no key, members. Empty text writes nothing. */
void jw_raw(struct buf *out, const char *key, const char *json, size_t length);
