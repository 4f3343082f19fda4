#include "node/ctl/game/match.h"

#include <stdlib.h>

enum { SHOWN_BYTES_MAX = 600 };

static void show(const json_t *value, struct buf *out)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_SORT_KEYS | JSON_REAL_PRECISION(16));
    if (!text || json_is_null(value))
        buf_add_text(out, "nothing");
    else
        buf_printf(out, "%.*s%s", SHOWN_BYTES_MAX, text, strlen(text) > SHOWN_BYTES_MAX ? "…" : "");
    free(text);
}

static bool same_value(const json_t *expected, const json_t *found)
{
    bool absent = !found || json_is_null(found);
    if (json_is_null(expected))
        return absent;
    if (json_is_string(expected) && strcmp(json_string_value(expected), "*") == 0)
        return !absent;
    if (json_is_number(expected) && json_is_number(found) &&
        json_typeof(expected) != json_typeof(found))
        return json_number_value(expected) == json_number_value(found);
    return json_equal(expected, found);
}

/* Recurses no deeper than jansson parses. */
static bool match_at(struct buf *path, const json_t *expected, const json_t *found,
                     struct buf *problem)
{
    size_t length = path->length, index;
    const char *key;
    json_t *part;
    if (json_is_object(expected) && json_is_object(found)) {
        json_object_foreach ((json_t *)expected, key, part) {
            buf_printf(path, ".%s", key);
            if (!match_at(path, part, json_object_get(found, key), problem))
                return false;
            path->length = length;
        }
        return true;
    }
    if (json_is_array(expected) && json_is_array(found) &&
        json_array_size(expected) == json_array_size(found)) {
        json_array_foreach (expected, index, part) {
            buf_printf(path, "[%zu]", index + 1); /* as in Lua */
            if (!match_at(path, part, json_array_get(found, index), problem))
                return false;
            path->length = length;
        }
        return true;
    }
    if (same_value(expected, found))
        return true;
    buf_printf(problem, "%s: expected ", buf_text(path));
    show(expected, problem);
    buf_add_text(problem, ", found ");
    show(found, problem);
    return false;
}

bool match_json(const char *name, const json_t *expected, const json_t *found, struct buf *problem)
{
    struct buf path = {0};
    buf_add_text(&path, name);
    bool matches = match_at(&path, expected, found, problem);
    buf_free(&path);
    return matches;
}
