#include "common/field.h"

#include <sodium.h>
#include <string.h>

const char *field_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

bool field_is(const json_t *object, const char *key, const char *text)
{
    const char *actual = field_text(object, key);
    return actual && strcmp(actual, text) == 0;
}

bool field_int(const json_t *object, const char *key, int64_t min, int64_t max, int64_t *value)
{
    const json_t *member = json_object_get(object, key);
    if (!json_is_integer(member))
        return false;
    int64_t found = json_integer_value(member);
    if (found < min || found > max)
        return false;
    *value = found;
    return true;
}

bool field_optional_int(const json_t *object, const char *key, int64_t min, int64_t max,
                        int64_t *value)
{
    const json_t *member = json_object_get(object, key);
    return !member || json_is_null(member) || field_int(object, key, min, max, value);
}

bool field_unhex(const char *hex, uint8_t *bytes, size_t length)
{
    return hex && strlen(hex) == 2 * length &&
           sodium_hex2bin(bytes, length, hex, 2 * length, NULL, NULL, NULL) == 0;
}
