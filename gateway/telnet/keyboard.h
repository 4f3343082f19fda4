/* Gathers typed bytes into lines, however they end (CR LF, LF, CR NUL or CR) and are split. */
#pragma once

#include "common/buf.h"

#include <stdbool.h>

enum { KEYBOARD_LINE_MAX = 4096 };

/* A zeroed one is ready. Its owner bounds `lines` by not feeding it while that is long. */
struct keyboard {
    struct buf typing;
    struct buf lines; /* finished, each ending in a newline */
    bool after_return, too_long;
    enum { ESCAPE_NONE, ESCAPE_BEGUN, ESCAPE_SEQUENCE } escape;
};

void keyboard_free(struct keyboard *keyboard);

/* Backspace and DEL erase. Arrow keys and other control characters are left out. */
void keyboard_feed(struct keyboard *keyboard, const char *bytes, size_t length);
void keyboard_erase_character(struct keyboard *keyboard);
void keyboard_erase_line(struct keyboard *keyboard);

/* Moves the oldest finished line, which must exist, to `line`. False if it was too long. */
bool keyboard_take(struct keyboard *keyboard, struct buf *line);
