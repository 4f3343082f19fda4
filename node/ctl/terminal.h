/* All that parlorctl prints passes through here, so stored text cannot carry escape sequences. */
#pragma once

#include "common/buf.h"

#include <jansson.h>
#include <stdbool.h>

/* Appends text with each control or invisible character spelt as JSON would (\u001b), and U+FFFD
 * for bytes that are not UTF-8. So JSON stays JSON. */
void terminal_escape(struct buf *out, const char *text, size_t length, bool keep_newlines);

/* One line's worth, escaped, for a message that ends the program. It is never freed. */
const char *terminal_quote(const char *text);

/* Writes to standard output, escaped but for its newlines. Ends the program if that fails. */
void terminal_print(const char *text, size_t length);
__attribute__((format(printf, 1, 2))) void terminal_printf(const char *format, ...);
void terminal_print_json(const json_t *value);

/* A line on standard error. It has no "parlorctl:" before it, so an editor can follow FILE:LINE. */
void terminal_complain(const char *text);
