/* Room codes: six characters, none of which can be mistaken for another. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CODE_LENGTH = 6 };

struct code {
    char text[CODE_LENGTH + 1];
};

/* Reads a code in any letter case, with spaces or hyphens in it. `typed` may be NULL. */
bool code_parse(const char *typed, struct code *code);

struct code code_from_random(uint64_t random);

/* A number that is different for each code, to key a map with. */
uint64_t code_number(struct code code);
