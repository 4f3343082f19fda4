/*
 * A pattern has no alternatives, so it is a row of items. Matching moves right while items fit.
 * When one does not, it moves left to the nearest item that can take a different number of bytes.
 */
#include "node/script/pattern.h"

#include <ctype.h>
#include <lauxlib.h>

enum kind { BYTES, OPEN, CLOSE, POSITION, BALANCE, FRONTIER, REPEAT_CAPTURE, END, MALFORMED };

static struct pattern_item malformed(const char *problem)
{
    return (struct pattern_item){MALFORMED, .from = problem};
}

/* Reads one byte, class or set. */
static struct pattern_item read_class(const char *at, const char *end)
{
    const char *to = at + 1;
    if (*at == '%' && to++ == end)
        return malformed("malformed pattern (ends with '%')");
    if (*at == '[') {
        to += to < end && *to == '^';
        for (const char *first = to; to < end && (*to != ']' || to == first);)
            to += *to == '%' && to + 1 < end ? 2 : 1;
        if (to++ == end)
            return malformed("malformed pattern (missing ']')");
    }
    return (struct pattern_item){BYTES, .from = at, .to = to};
}

static struct pattern_item read_bracket(struct pattern *pattern, const char *at, const char *end)
{
    if (*at == ')') {
        int open = pattern->capture_count - 1;
        while (open >= 0 && pattern->captures[open].is_closed)
            open--;
        if (open < 0)
            return malformed("invalid pattern capture");
        pattern->captures[open].is_closed = true;
        return (struct pattern_item){CLOSE, .capture = open, .to = at + 1};
    }
    if (pattern->capture_count == CAPTURES_MAX)
        return malformed("too many captures");
    bool is_empty = at + 1 < end && at[1] == ')';
    pattern->captures[pattern->capture_count] =
        (struct pattern_capture){.is_position = is_empty, .is_closed = is_empty};
    return (struct pattern_item){is_empty ? POSITION : OPEN, .capture = pattern->capture_count++,
                                 .to = at + 1 + is_empty};
}

static struct pattern_item read_item(struct pattern *pattern, const char *at, const char *end)
{
    char escaped = *at == '%' && at + 1 < end ? at[1] : 0;
    if (*at == '(' || *at == ')')
        return read_bracket(pattern, at, end);
    if (*at == '$' && at + 1 == end)
        return (struct pattern_item){END, .to = end};
    if (escaped == 'b')
        return end - at < 4 ? malformed("malformed pattern (missing arguments to '%b')")
                            : (struct pattern_item){BALANCE, .from = at + 2, .to = at + 4};
    if (escaped >= '0' && escaped <= '9') {
        int capture = escaped - '1';
        if (capture < 0 || capture >= pattern->capture_count ||
            !pattern->captures[capture].is_closed)
            return malformed("invalid capture index in pattern");
        return (struct pattern_item){REPEAT_CAPTURE, .capture = capture, .to = at + 2};
    }
    if (escaped == 'f' && (at + 2 == end || at[2] != '['))
        return malformed("missing '[' after '%f' in pattern");

    struct pattern_item item = read_class(escaped == 'f' ? at + 2 : at, end);
    if (item.kind == BYTES && escaped == 'f')
        item.kind = FRONTIER;
    if (item.kind == BYTES && item.to < end && *item.to && strchr("?*+-", *item.to))
        item.repeat = *item.to;
    return item;
}

void pattern_prepare(struct pattern *pattern, lua_State *lua, const char *text, size_t length,
                     const char *subject, size_t subject_length)
{
    pattern->lua = lua;
    pattern->subject = subject;
    pattern->subject_end = subject + subject_length;
    pattern->item_count = pattern->capture_count = 0;
    pattern->items = pattern->near_items;
    if (length > PATTERN_NEAR_ITEMS)
        pattern->items = lua_newuserdatauv(lua, length * sizeof *pattern->items, 0);
    else
        lua_pushnil(lua);

    for (const char *at = text, *end = text + length; at < end;) {
        budget_spend(lua, 1);
        struct pattern_item item = read_item(pattern, at, end);
        pattern->items[pattern->item_count++] = item;
        at = item.kind == MALFORMED ? end : item.to + (item.repeat != 0);
    }
}

/* Whether `byte` is one of what % and `letter` stand for. */
static bool in_class(uint8_t letter, uint8_t byte)
{
    static const char letters[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    if (tolower(letter) == 'z')
        return !byte == (letter == 'z');
    const char *found = letter ? strchr(letters, tolower(letter)) : NULL;
    return found ? !tests[found - letters](byte) == !islower(letter) : letter == byte;
}

static bool in_set(const struct pattern_item *item, uint8_t byte)
{
    const uint8_t *at = (const uint8_t *)item->from + 1, *end = (const uint8_t *)item->to - 1;
    bool is_negated = *at == '^', found = false;
    for (at += is_negated; at < end && !found;) {
        bool is_range = *at != '%' && at + 2 < end && at[1] == '-';
        if (is_range)
            found = byte >= at[0] && byte <= at[2];
        else
            found = *at == '%' ? in_class(at[1], byte) : *at == byte;
        at += is_range ? 3 : *at == '%' ? 2 : 1;
    }
    return found != is_negated;
}

static bool accepts(const struct pattern *pattern, const struct pattern_item *item, const char *at)
{
    budget_spend(pattern->lua, item->to - item->from);
    if (at == pattern->subject_end)
        return false;
    if (*item->from == '[')
        return in_set(item, *at);
    return *item->from == '%' ? in_class(item->from[1], *at)
                              : *item->from == '.' || *item->from == *at;
}

static bool take_bytes(const struct pattern *pattern, struct pattern_item *item)
{
    size_t most = item->repeat == '-' ? 0 : !item->repeat || item->repeat == '?' ? 1 : SIZE_MAX;
    while (item->taken < most && accepts(pattern, item, item->began + item->taken))
        item->taken++;
    return item->taken || (item->repeat && item->repeat != '+');
}

static bool take_balanced(const struct pattern *pattern, struct pattern_item *item)
{
    if (item->began == pattern->subject_end || *item->began != item->from[0])
        return false;
    const char *at = item->began + 1;
    size_t open = 1;
    for (; open && at < pattern->subject_end; at++)
        open += *at == item->from[1] ? -1 : *at == item->from[0];
    item->taken = at - item->began;
    budget_spend(pattern->lua, (int64_t)item->taken);
    return !open;
}

static bool take_again(const struct pattern *pattern, struct pattern_item *item)
{
    const struct pattern_capture *capture = &pattern->captures[item->capture];
    if (capture->is_position)
        return false;
    item->taken = capture->to - capture->from;
    budget_spend(pattern->lua, (int64_t)item->taken / 16);
    return item->taken <= (size_t)(pattern->subject_end - item->began) &&
           memcmp(capture->from, item->began, item->taken) == 0;
}

/* Makes an item's first try. */
static bool take(struct pattern *pattern, struct pattern_item *item, const char *at)
{
    item->began = at;
    item->taken = 0;
    switch (item->kind) {
    case BYTES:
        return take_bytes(pattern, item);
    case OPEN:
    case POSITION:
        pattern->captures[item->capture].from = at;
        return true;
    case CLOSE:
        pattern->captures[item->capture].to = at;
        return true;
    case BALANCE:
        return take_balanced(pattern, item);
    case FRONTIER:
        budget_spend(pattern->lua, item->to - item->from);
        return !in_set(item, at == pattern->subject ? 0 : at[-1]) &&
               in_set(item, at == pattern->subject_end ? 0 : *at);
    case REPEAT_CAPTURE:
        return take_again(pattern, item);
    case END:
        return at == pattern->subject_end;
    default:
        return luaL_error(pattern->lua, "%s", item->from);
    }
}

/* Makes its next, if it has one. */
static bool retake(const struct pattern *pattern, struct pattern_item *item)
{
    if (item->repeat == '-')
        return accepts(pattern, item, item->began + item->taken++);
    return item->repeat && item->taken-- > (item->repeat == '+');
}

const char *pattern_match(struct pattern *pattern, const char *at)
{
    budget_spend(pattern->lua, 1);
    for (size_t i = 0; i < pattern->item_count; i++) {
        budget_spend(pattern->lua, 1);
        for (bool fits = take(pattern, &pattern->items[i], at); !fits;) {
            if (i-- == 0)
                return NULL;
            fits = retake(pattern, &pattern->items[i]);
        }
        at = pattern->items[i].began + pattern->items[i].taken;
    }
    return at;
}
