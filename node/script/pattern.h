/* Lua's patterns, matched within a budget. Lua's own matcher cannot be interrupted. */
#pragma once

#include "node/script/budget.h"

enum { CAPTURES_MAX = 32, PATTERN_NEAR_ITEMS = 24 };

struct pattern_item {
    uint8_t kind;
    char repeat; /* one of ?*+- or 0 */
    uint8_t capture;
    const char *from, *to; /* its text; for a malformed one, `from` is the problem */
    /* While matching: where it began, and how many bytes it has taken. */
    const char *began;
    size_t taken;
};

struct pattern {
    lua_State *lua;
    const char *subject, *subject_end;
    struct pattern_item *items, near_items[PATTERN_NEAR_ITEMS];
    size_t item_count;
    int capture_count;
    struct pattern_capture {
        const char *from, *to;
        bool is_position, is_closed;
    } captures[CAPTURES_MAX];
};

/* Borrows both texts, and pushes one value that must stay while the pattern is used. A leading ^ is
 * the caller's business. */
void pattern_prepare(struct pattern *pattern, lua_State *lua, const char *text, size_t length,
                     const char *subject, size_t subject_length);

/* Where a match that begins at `at` ends, or NULL. As in Lua, a malformed part of the pattern is an
 * error only once it is reached. */
const char *pattern_match(struct pattern *pattern, const char *at);
