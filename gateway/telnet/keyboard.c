#include "gateway/telnet/keyboard.h"

enum { ESC = 0x1b, DEL = 0x7f, CONTROL_U = 0x15, TOO_LONG = 0x01 };

void keyboard_free(struct keyboard *keyboard)
{
    buf_free(&keyboard->typing);
    buf_free(&keyboard->lines);
}

void keyboard_erase_character(struct keyboard *keyboard)
{
    struct buf *typing = &keyboard->typing;
    while (typing->length && (typing->data[--typing->length] & 0xc0) == 0x80)
        continue;
}

void keyboard_erase_line(struct keyboard *keyboard)
{
    keyboard->typing.length = 0;
    keyboard->too_long = false;
}

static void end_line(struct keyboard *keyboard)
{
    if (keyboard->too_long)
        buf_add_byte(&keyboard->lines, TOO_LONG);
    else
        buf_add(&keyboard->lines, keyboard->typing.data, keyboard->typing.length);
    buf_add_byte(&keyboard->lines, '\n');
    keyboard_erase_line(keyboard);
}

/* Whether the byte belongs to what a special key sends, such as ESC [ A. */
static bool is_escaped(struct keyboard *keyboard, unsigned char byte)
{
    bool inside = keyboard->escape != ESCAPE_NONE && byte >= ' ' && byte < DEL;
    bool goes_on = keyboard->escape == ESCAPE_BEGUN ? byte == '[' || byte == 'O' : byte < '@';
    keyboard->escape = byte == ESC         ? ESCAPE_BEGUN
                       : inside && goes_on ? ESCAPE_SEQUENCE
                                           : ESCAPE_NONE;
    return inside;
}

static void press(struct keyboard *keyboard, unsigned char byte)
{
    bool after_return = keyboard->after_return;
    keyboard->after_return = byte == '\r' || (after_return && byte == '\0');
    if (is_escaped(keyboard, byte))
        return;

    if (byte == '\r' || (byte == '\n' && !after_return))
        end_line(keyboard);
    else if (byte == '\b' || byte == DEL)
        keyboard_erase_character(keyboard);
    else if (byte == CONTROL_U)
        keyboard_erase_line(keyboard);
    else if (byte < ' ' && byte != '\t')
        return;
    else if (keyboard->typing.length < KEYBOARD_LINE_MAX)
        buf_add_byte(&keyboard->typing, (char)byte);
    else
        keyboard->too_long = true;
}

void keyboard_feed(struct keyboard *keyboard, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        press(keyboard, bytes[i]);
}

bool keyboard_take(struct keyboard *keyboard, struct buf *line)
{
    struct buf *lines = &keyboard->lines;
    size_t length = strcspn(buf_text(lines), "\n");
    bool kept = lines->data[0] != TOO_LONG;
    line->length = 0;
    buf_add(line, lines->data, kept ? length : 0);
    buf_consume(lines, length + 1);
    return kept;
}
