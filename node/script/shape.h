/*
 * Values as a page sees them. A table is an array if its keys are exactly 1 to n and it is not
 * marked as a map, and otherwise an object. An infinity is null. So that no two members have one
 * name, a key is left out if it is not text, or if a string key is spelled the same.
 */
#pragma once

#include "common/buf.h"
#include "node/script/value.h"

/* As the functions of common/jw.h. */
void shape_write(struct buf *out, const char *key, const struct value *value);

/* Writes a table's entries as members of an open object, but for the key `except` (or NULL). */
void shape_write_members(struct buf *out, const struct value *table, const char *except);
