#include "node/script/choices.h"

#include "common/field.h"
#include "common/jw.h"

static bool fits(const json_t *declared, const json_t *value)
{
    const json_t *fallback = json_object_get(declared, "default");
    if (json_is_boolean(fallback))
        return json_is_boolean(value);
    if (json_is_integer(fallback)) {
        int64_t min = -FIELD_INT_MAX, max = FIELD_INT_MAX;
        return field_optional_int(declared, "min", min, max, &min) &&
               field_optional_int(declared, "max", min, max, &max) && json_is_integer(value) &&
               json_integer_value(value) >= min && json_integer_value(value) <= max;
    }
    const json_t *choices = json_object_get(declared, "choices");
    for (size_t i = 0; i < json_array_size(choices); i++)
        if (json_equal(json_array_get(choices, i), value))
            return true;
    return false;
}

static bool has(const json_t *object, const char *key)
{
    return json_object_get(object, key) != NULL;
}

const char *choices_check(const char *name, const json_t *declared)
{
    const json_t *fallback = json_object_get(declared, "default");
    const json_t *choices = json_object_get(declared, "choices");
    if (strcmp(name, "seats") == 0 || strcmp(name, "bot") == 0)
        return "has the name of one of the room's own options";
    if (!json_is_integer(fallback) && !json_is_boolean(fallback) && !json_is_string(fallback))
        return "must be a table whose default is an integer, a boolean or a string";
    if (has(declared, "label") && !field_text(declared, "label"))
        return "has a label that is not a string";

    size_t known = 1 + has(declared, "label");
    if (json_is_integer(fallback))
        known += has(declared, "min") + has(declared, "max");
    if (json_is_string(fallback))
        known += has(declared, "choices");
    if (json_object_size(declared) != known)
        return "may have only default, label, and min and max (an integer) or choices (a string)";
    for (size_t i = 0; i < json_array_size(choices); i++)
        if (!json_is_string(json_array_get(choices, i)))
            return "has a choice that is not a string";
    if (fits(declared, fallback))
        return NULL;
    return json_is_string(fallback) ? "needs a list of choices that has its default"
                                    : "needs integers with min <= default <= max";
}

json_t *choices_complete(const json_t *declared, const json_t *given)
{
    json_t *options = json_object(), *option;
    const char *name;
    json_object_foreach ((json_t *)declared, name, option) {
        const json_t *value = json_object_get(given, name);
        if (!fits(option, value))
            value = json_object_get(option, "default");
        json_object_set_new(options, name, json_deep_copy(value));
    }
    return options;
}

const char *choices_configure(const json_t *declared, const json_t *given, struct buf *out)
{
    const char *name;
    json_t *option;
    json_object_foreach ((json_t *)declared, name, option) {
        const json_t *value = json_object_get(given, name);
        if (!value || json_is_null(value))
            value = json_object_get(option, "default");
        if (!fits(option, value))
            return "bad_message";
        if (json_is_integer(value))
            jw_int(out, name, json_integer_value(value));
        else if (json_is_string(value))
            jw_string(out, name, json_string_value(value));
        else
            jw_bool(out, name, json_is_true(value));
    }
    return NULL;
}
