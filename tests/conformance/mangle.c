#include "tests/conformance/trial.h"

#include "common/mem.h"

static json_t *odd_value(struct rng *rng)
{
    static const char *const values[] = {
        "null",
        "true",
        "0",
        "-1",
        "1",
        "1.5",
        "1e300",
        "65536",
        "2147483648",
        "-2147483649",
        "9007199254740991",
        "9223372036854775807",
        "-9223372036854775808",
        "''",
        "' '",
        "'0'",
        "'%s%n'",
        "'\\u001b[2J\\r\\n'",
        "'\\u0301\\u202e😀'",
        "[]",
        "[null,[1]]",
        "{}",
        "{'t':{}}",
    };
    if (rng_below(rng, 16))
        return json_of("%s", values[rng_below(rng, COUNT_OF(values))]);
    char long_text[2000];
    memset(long_text, 'a', sizeof long_text);
    return json_stringn(long_text, sizeof long_text);
}

/* A near miss gets further into a game's checks than a value of the wrong type does. */
static json_t *near_value(const json_t *value, struct rng *rng)
{
    if (json_is_integer(value))
        return json_integer(json_integer_value(value) ^ (1 << rng_below(rng, 10)));
    const char *text = json_string_value(value);
    if (!text)
        return odd_value(rng);
    if (rng_below(rng, 2))
        return json_sprintf("%s %s", text, text);
    /* A cut inside a character makes no string. */
    json_t *cut = json_stringn(text, rng_below(rng, (uint32_t)strlen(text) + 1));
    return cut ? cut : json_string("");
}

void mangle(json_t *message, struct rng *rng)
{
    void *member = json_object_iter(message);
    for (uint32_t skip = rng_below(rng, (uint32_t)json_object_size(message)); skip; skip--)
        member = json_object_iter_next(message, member);
    const char *key = json_object_iter_key(member);

    if (!strcmp(key, "t")) {
        static const char *const extras[] = {"from", "turn", "text", "id"};
        json_object_set_new(message, extras[rng_below(rng, COUNT_OF(extras))], odd_value(rng));
    } else if (!rng_below(rng, 5)) {
        json_object_del(message, key);
    } else {
        json_t *value =
            rng_below(rng, 2) ? odd_value(rng) : near_value(json_object_iter_value(member), rng);
        json_object_iter_set_new(message, member, value);
    }
}
