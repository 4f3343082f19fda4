#include "gateway/telnet/keyboard.h"

#include <utf8proc.h>

enum { ESC = 0x1b, DEL = 0x7f, CONTROL_U = 0x15, CHARACTER_BYTES_MAX = 4 };

/* A finished line that is not whole begins with one of these, which cannot be typed. */
enum { MARK_TOO_LONG = 0x01, MARK_INCOMPLETE = 0x02 };

void keyboard_free(struct keyboard *keyboard)
{
    buf_free(&keyboard->typing);
    buf_free(&keyboard->lines);
}

void keyboard_note_left_out(struct keyboard *keyboard)
{
    keyboard->incomplete = true;
}

/* A byte that is not part of a UTF-8 character counts as one character. */
static size_t last_character_size(const struct buf *text)
{
    for (size_t size = 2; size <= CHARACTER_BYTES_MAX && size <= text->length; size++) {
        const uint8_t *start = (const uint8_t *)text->data + text->length - size;
        if (utf8proc_iterate(start, size, &(int32_t){0}) == (utf8proc_ssize_t)size)
            return size;
    }
    return text->length > 0;
}

void keyboard_erase_character(struct keyboard *keyboard)
{
    keyboard->typing.length -= last_character_size(&keyboard->typing);
}

void keyboard_erase_line(struct keyboard *keyboard)
{
    keyboard->typing.length = 0;
    keyboard->too_long = keyboard->incomplete = false;
}

static void end_line(struct keyboard *keyboard)
{
    if (keyboard->too_long || keyboard->incomplete)
        buf_add_byte(&keyboard->lines, keyboard->too_long ? MARK_TOO_LONG : MARK_INCOMPLETE);
    if (!keyboard->too_long)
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
        keyboard->incomplete |= !after_return || (byte != '\0' && byte != '\n');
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

enum typed_line keyboard_take(struct keyboard *keyboard, struct buf *line)
{
    struct buf *lines = &keyboard->lines;
    size_t length = strcspn(buf_text(lines), "\n");
    enum typed_line kind = lines->data[0] == MARK_TOO_LONG     ? LINE_TOO_LONG
                           : lines->data[0] == MARK_INCOMPLETE ? LINE_INCOMPLETE
                                                               : LINE_WHOLE;
    size_t mark = kind != LINE_WHOLE;
    line->length = 0;
    buf_add(line, lines->data + mark, length - mark);
    buf_consume(lines, length + 1);
    return kind;
}
