/* cmocka, with the headers that it expects to have been included first. */
#pragma once

// clang-format off
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>
// clang-format on

#include <jansson.h>

/* The value at a dotted path such as "players.0.name", or NULL. `root` still owns it. */
json_t *at(const json_t *root, const char *path);

/* Parses JSON written with single quotes in place of double ones. The caller owns the result. */
__attribute__((format(printf, 1, 2))) json_t *json_of(const char *format, ...);

/* A file's text, or its JSON. Each fails the test if it cannot, and the caller owns the result. */
char *text_of_file(const char *path);
json_t *json_of_file(const char *path);

/* Fails unless `actual` equals `expected`, written as for json_of. NULL expects no value. */
#define assert_json(actual, expected) check_json(actual, expected, __FILE__, __LINE__)

void check_json(const json_t *actual, const char *expected, const char *file, int line);
