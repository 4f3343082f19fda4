/*
 * Nearly all commands are small, flat objects with no escapes. Those can be checked and taken apart
 * in one pass, at a fraction of jansson's cost: a gateway wants only their type and their `seq`.
 */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { SKIMMED_MEMBERS_MAX = 8 };

/* It points into the text. */
struct skimmed {
    int count;
    struct skimmed_member {
        struct skimmed_text {
            const char *bytes;
            size_t length;
        } key, string;
        json_type type; /* never an object, an array or a real */
        int64_t integer;
    } members[SKIMMED_MEMBERS_MAX];
};

/* Takes any bytes. If true, jansson would accept them too, and find the same members, no key
 * twice. False says nothing of the text. */
bool skim(const char *text, size_t length, struct skimmed *found);

/* NULL if there is none. */
const struct skimmed_member *skimmed_get(const struct skimmed *found, const char *key);

/* The caller owns the result. */
json_t *skimmed_to_json(const struct skimmed *found);
