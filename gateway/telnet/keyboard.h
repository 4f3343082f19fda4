/* Gathers typed bytes into lines, however they end (CR LF, LF, CR NUL or CR) and are split. */
#pragma once

#include "common/buf.h"

#include <stdbool.h>

enum { KEYBOARD_LINE_MAX = 4096 };

enum typed_line {
    LINE_WHOLE,
    LINE_INCOMPLETE, /* something that is not text was typed in it, and left out */
    LINE_TOO_LONG,   /* all of it was left out */
};

/* A zeroed one is ready. Its owner bounds `lines` by not feeding it while that is long. */
struct keyboard {
    struct buf typing;
    struct buf lines; /* finished, each ending in a newline */
    bool after_return, too_long, incomplete;
    enum { ESCAPE_NONE, ESCAPE_BEGUN, ESCAPE_SEQUENCE } escape;
};

void keyboard_free(struct keyboard *keyboard);

/* Backspace and DEL erase. Arrow keys and other control characters are left out. */
void keyboard_feed(struct keyboard *keyboard, const char *bytes, size_t length);
/* Makes the line that is being typed LINE_INCOMPLETE. */
void keyboard_note_left_out(struct keyboard *keyboard);
void keyboard_erase_character(struct keyboard *keyboard);
void keyboard_erase_line(struct keyboard *keyboard);

/* Moves the oldest finished line, which must exist, to `line`. */
enum typed_line keyboard_take(struct keyboard *keyboard, struct buf *line);
