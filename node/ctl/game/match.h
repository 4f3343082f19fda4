/* Compares what a test expects with what a client was sent. */
#pragma once

#include "common/buf.h"

#include <jansson.h>
#include <stdbool.h>

/*
 * An object matches if the members that it names do, and an array if it has as many elements and
 * each does. null matches what is absent, and "*" anything that is not. `found` may be NULL.
 * On a mismatch appends "PATH: expected X, found Y", where PATH begins with `name`.
 */
bool match_json(const char *name, const json_t *expected, const json_t *found, struct buf *problem);
