/* Makes what a person typed safe to show to another. */
#pragma once

#include "common/buf.h"

/*
 * Appends to `out` at most `limit` code points of `text` (so at most 4 * limit bytes), composed as
 * NFC. Control, invisible and direction-changing characters go, as do bytes that are not UTF-8 and
 * marks past the second on one letter. Each run of spaces becomes one space, and none is left at
 * either end. Returns the number of code points appended.
 */
size_t text_clean(struct buf *out, const char *text, size_t limit);
