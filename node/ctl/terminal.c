#include "node/ctl/terminal.h"

#include "common/io/program.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <utf8proc.h>

static bool is_unseen(int32_t point)
{
    utf8proc_category_t category = utf8proc_category(point);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
           category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

void terminal_escape(struct buf *out, const char *text, size_t length, bool keep_newlines)
{
    for (const char *end = text + length; text < end;) {
        int32_t point;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, end - text, &point);
        if (size < 0)
            buf_add_text(out, "\uFFFD");
        else if (!is_unseen(point) || (point == '\n' && keep_newlines))
            buf_add(out, text, size);
        else if (point <= 0xffff)
            buf_printf(out, "\\u%04x", point);
        else
            buf_printf(out, "\\u%04x\\u%04x", 0xd7c0 + (point >> 10), 0xdc00 + (point & 0x3ff));
        text += size < 0 ? 1 : size;
    }
}

const char *terminal_quote(const char *text)
{
    struct buf quoted = {0};
    terminal_escape(&quoted, text, strnlen(text, 200), false);
    return buf_text(&quoted);
}

void terminal_print(const char *text, size_t length)
{
    struct buf safe = {0};
    terminal_escape(&safe, text, length, true);
    if (fputs(buf_text(&safe), stdout) == EOF || fflush(stdout) == EOF) {
        if (errno == EPIPE) /* as in `parlorctl rooms | head` */
            _exit(0);
        program_fail("cannot write the output: %s", strerror(errno));
    }
    buf_free(&safe);
}

void terminal_printf(const char *format, ...)
{
    char *text;
    va_list args;
    va_start(args, format);
    int length = vasprintf(&text, format, args);
    va_end(args);
    if (length < 0)
        abort();
    terminal_print(text, length);
    free(text);
}

void terminal_print_json(const json_t *value)
{
    char *text = json_dumps(value, JSON_INDENT(2));
    if (!text)
        program_fail("Redis holds text that is not UTF-8; leave out --json to see it");
    terminal_printf("%s\n", text);
    free(text);
}

void terminal_complain(const char *text)
{
    struct buf safe = {0};
    terminal_escape(&safe, text, strlen(text), true);
    fprintf(stderr, "%s\n", buf_text(&safe));
    buf_free(&safe);
}
