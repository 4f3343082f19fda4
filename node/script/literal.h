/*
 * Values as text, exactly. This is a stored format (SCRIPT_FORMAT), which JSON could not be: it has
 * no integer keys, infinities or strings of bytes. It is UTF-8 that a JSON string need not escape.
 *
 *     -12   ~0.5   ~inf   T   F   N    an integer, floats, true, false, nil
 *     'it%27s'                         a string, with %XX for awkward bytes
 *     {7,8,'a'=T}   <1=7>              a table, whose bare values have the keys 1, 2...; a map
 *     ('a'=N,'b'=(3=9))                a patch
 */
#pragma once

#include "common/buf.h"
#include "node/script/value.h"

void literal_write(struct buf *out, const struct value *value);

/* False if the text is damaged. Otherwise the caller frees the value, with value_free. */
bool literal_read(const char *text, struct value *value);

/* Appends the fewest of 15 or 17 digits that read back as this very number. */
void literal_write_real(struct buf *out, double real);
