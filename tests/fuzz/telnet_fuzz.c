/*
 * What a telnet caller sends. It must mean the same however it is split, and what it types must
 * reach the room as JSON and come back to a screen with no control character.
 */
#include "tests/fuzz/support/fuzz.h"

#include "gateway/telnet/console.h"
#include "gateway/telnet/screen.h"

static void check_splitting(const struct terminal *whole, const uint8_t *data, size_t size)
{
    struct terminal split;
    terminal_open(&split);
    for (size_t i = 0; i < size; i++)
        terminal_receive(&split, (const char *)data + i, 1);
    const struct buf *lines = &whole->keyboard.lines;
    assert(split.width == whole->width && split.keyboard.lines.length == lines->length);
    assert(!lines->length || memcmp(split.keyboard.lines.data, lines->data, lines->length) == 0);
    terminal_close(&split);
}

static void check_drawing(const struct terminal *terminal, json_t *message)
{
    struct buf out = {0};
    json_t *spans = json_pack("[O]", message);
    screen_draw((struct screen){terminal->width, false, terminal->ascii_only}, spans, &out);
    for (size_t i = 0; i < out.length; i++) {
        uint8_t byte = out.data[i];
        assert((byte >= ' ' || byte == '\r' || byte == '\n') && byte != 0x7f && byte != 0xff);
        assert(!terminal->ascii_only || byte < 0x80);
    }
    json_decref(spans);
    buf_free(&out);
}

/* Stands in for a room that accepts everything, and goes on asking for a name. */
static void answer(struct console *console, const struct buf *text)
{
    json_t *message = json_loadb(text->data, text->length, 0, NULL);
    assert(message);
    check_drawing(&console->terminal, message);
    json_decref(message);
    const char *reply = console->phase == CONSOLE_LEAVING
                            ? "{\"t\":\"bye\"}"
                            : "{\"t\":\"room\",\"ack\":999999999,\"state\":{\"ask\":\"name\"}}";
    console_receive(console, reply, strlen(reply));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct console console;
    struct buf message = {0};
    console_open(&console);
    terminal_receive(&console.terminal, (const char *)data, size);
    check_splitting(&console.terminal, data, size);
    console_hang_up(&console);
    while (console.phase != CONSOLE_ENDED)
        if (console_step(&console, true, &message))
            answer(&console, &message);
    console_close(&console);
    buf_free(&message);
    return 0;
}
