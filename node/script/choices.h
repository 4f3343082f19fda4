/* A script's options. `declared` is the JSON of its `options`, or of one of them. */
#pragma once

#include "common/buf.h"

#include <jansson.h>

/* What is wrong with one option's declaration, or NULL. */
const char *choices_check(const char *name, const json_t *declared);

/* As the `configure` of struct game. */
const char *choices_configure(const json_t *declared, const json_t *given, struct buf *out);

/* Every option, with its default for one that is missing or does not fit, as can happen to a room
 * that was made for another edition. The caller owns the result. */
json_t *choices_complete(const json_t *declared, const json_t *given);
