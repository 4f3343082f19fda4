/* One line of a test: VERB WORD... [JSON] [refused CODE] [# comment] */
#pragma once

#include "common/buf.h"

#include <jansson.h>
#include <stdbool.h>

enum { LINE_WORDS_MAX = 64 };

struct line {
    const char *verb; /* NULL if the line is blank */
    const char *words[LINE_WORDS_MAX];
    int word_count;
    json_t *object;      /* or NULL */
    const char *refusal; /* or NULL */
};

/* Cuts up `text`, into which the words point. The caller owns `object`, even on a failure. */
bool line_parse(char *text, struct line *line, struct buf *problem);
