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

void jw_object(struct buf *out, const char *key);
void jw_object_end(struct buf *out);
void jw_array(struct buf *out, const char *key);
void jw_array_end(struct buf *out);

void jw_int(struct buf *out, const char *key, int64_t value);
void jw_bool(struct buf *out, const char *key, bool value);
/* NULL is written as null. Bytes that are not UTF-8 become U+FFFD, so the result always parses. */
void jw_string(struct buf *out, const char *key, const char *text);
void jw_string_n(struct buf *out, const char *key, const char *text, size_t length);
/* Bytes as a string of hexadecimal digits. */
void jw_hex(struct buf *out, const char *key, const uint8_t *bytes, size_t length);
/* Text that is JSON already: a value or, with no key, members. Empty text writes nothing. */
void jw_raw(struct buf *out, const char *key, const char *json, size_t length);
