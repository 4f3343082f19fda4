/* Lays out a line of styled text for a terminal. No control character in the text gets through. */
#pragma once

#include "common/buf.h"

#include <jansson.h>
#include <stdbool.h>

struct screen {
    int width;
    bool colour;
    bool ascii_only; /* accents are left off, and other characters become ? */
};

/* Appends an array of {"text", "style"}, wrapped between words, with no line ending after it. */
void screen_draw(struct screen screen, const json_t *spans, struct buf *out);
