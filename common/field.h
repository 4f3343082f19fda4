/* Checked reads of a JSON object's members. `object` may be NULL or of any type. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* The largest integer that JavaScript holds exactly; it bounds times, `v` and `seq`. */
#define FIELD_INT_MAX INT64_C(9007199254740991)

/* The member's text, which `object` owns; NULL if it is missing or not a string. */
const char *field_text(const json_t *object, const char *key);

/* Whether the member is this very string. */
bool field_is(const json_t *object, const char *key, const char *text);

/* False, leaving `value` alone, unless the member is an integer from `min` to `max`. */
bool field_int(const json_t *object, const char *key, int64_t min, int64_t max, int64_t *value);

/* As field_int, but a member that is missing or null is no fault and leaves `value` alone. */
bool field_optional_int(const json_t *object, const char *key, int64_t min, int64_t max,
                        int64_t *value);

/* False unless `hex` (which may be NULL) spells exactly `length` bytes. */
bool field_unhex(const char *hex, uint8_t *bytes, size_t length);
