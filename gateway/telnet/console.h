/*
 * A client of the ordinary protocol, for someone at a terminal. It does no I/O and knows no game's
 * rules: it sends each line as a `line` command, and shows `text` events and the view's prompt.
 *
 * One line is in flight at a time, since the answer to one may change the prompt for the next.
 */
#pragma once

#include "gateway/telnet/terminal.h"

enum console_phase {
    CONSOLE_OUTSIDE,  /* asking for a name, and with it a world */
    CONSOLE_ENTERING, /* a join or create is on its way */
    CONSOLE_INSIDE,
    CONSOLE_LEAVING,
    CONSOLE_ENDED, /* nothing is left but to send what `terminal.out` holds */
};

struct console {
    struct terminal terminal;
    enum console_phase phase;

    int64_t seq;
    bool awaits_answer;
    struct buf name;      /* typed, and yet to be given to the room */
    struct buf admission; /* a join or create that is yet to be sent */
    bool hung_up;

    /* From the last view: */
    struct buf prompt;
    bool secret, asks_name, recovering;
    enum { COLOUR_AS_TERMINAL, COLOUR_ALWAYS, COLOUR_NEVER } colour;

    bool prompted; /* the cursor stands after the prompt */
};

/* The console must stay where it is until console_close. */
void console_open(struct console *console);
void console_close(struct console *console);

/* One message from the session. */
void console_receive(struct console *console, const char *json, size_t length);

/* Whether a typed line waits and may now be taken. */
bool console_has_line(const struct console *console);

/* Moves on as far as it can, taking a line only if `may_take_line`. Returns true if it has put a
 * message for the session in `message`, which it first empties. */
bool console_step(struct console *console, bool may_take_line, struct buf *message);

/* Nothing more will be typed: leave once the lines that wait have run. */
void console_hang_up(struct console *console);

/* Says why, and ends at once. */
void console_end(struct console *console, const char *reason);
