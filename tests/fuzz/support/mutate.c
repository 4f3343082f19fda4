#include "tests/fuzz/support/fuzz.h"

#include "common/mem.h"
#include "common/rng.h"

#include <ctype.h>

struct span {
    size_t begin, end;
};

/* The first span of its kind at or after `from`; empty if there is none. */
typedef struct span span_finder(const char *text, size_t size, size_t from);

static struct span find_number(const char *text, size_t size, size_t from)
{
    while (from < size && !(isdigit((uint8_t)text[from]) && from && strchr(":,[", text[from - 1])))
        from++;
    size_t end = from;
    while (end < size && isdigit((uint8_t)text[end]))
        end++;
    return (struct span){from, end};
}

static struct span find_string(const char *text, size_t size, size_t from)
{
    while (from < size && !(text[from] == '"' && from && strchr(":,[", text[from - 1])))
        from++;
    const char *end = from < size ? memchr(text + from + 1, '"', size - from - 1) : NULL;
    return (struct span){from, end ? (size_t)(end - text) + 1 : from};
}

static struct span find_line(const char *text, size_t size, size_t from)
{
    while (from && text[from - 1] != '\n')
        from--;
    const char *end = memchr(text + from, '\n', size - from);
    return (struct span){from, end ? (size_t)(end - text) + 1 : from};
}

static const char *const values[] = {
    "0",
    "1",
    "2",
    "3",
    "4",
    "7",
    "8",
    "-1",
    "255",
    "65536",
    "null",
    "true",
    "\"\"",
    "[]",
    "{}",
    "0.5",
    "2147483647",
    "2147483648",
    "9007199254740991",
    "9223372036854775807",
};

size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    static span_finder *const finders[] = {find_number, find_number, find_string, find_line, NULL};
    struct rng rng = {seed};
    span_finder *find = finders[rng_below(&rng, COUNT_OF(finders))];
    if (!find || !size)
        return LLVMFuzzerMutate(data, size, capacity);

    const char *text = (const char *)data;
    struct span old = find(text, size, rng_below(&rng, size));
    struct span other = find(text, size, rng_below(&rng, size));
    struct buf out = {0};
    buf_add(&out, text, old.begin);
    if (rng_below(&rng, 2)) {
        buf_add(&out, text + other.begin, other.end - other.begin);
        if (find == find_line)
            old.end = old.begin; /* a line is added, where a value is replaced */
    } else if (find != find_line) {
        buf_add_text(&out, values[rng_below(&rng, COUNT_OF(values))]);
    }
    buf_add(&out, text + old.end, size - old.end);

    if (out.length && out.length <= capacity)
        memcpy(data, out.data, size = out.length);
    buf_free(&out);
    return size;
}
