/* What fuzz targets share. A target reports a broken promise with assert. */
#pragma once

#include "node/room/room.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* For a target whose input is lines of JSON: see fuzz_mutate_json. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

/* libFuzzer's own mutations. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

/* Mostly changes whole numbers, strings and lines, since jansson rejects anything else. */
size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t capacity, unsigned seed);

/* Every game, with word lists small enough to guess. Made once, and never freed. */
const struct rules *fuzz_rules(void);

/* Input that is taken a line at a time. */
struct lines {
    const char *rest;
    size_t rest_length;
    const char *text; /* the current line, with no newline and no NUL */
    size_t length;
};

struct lines lines_of(const uint8_t *data, size_t size);
bool lines_next(struct lines *lines);
