#include "common/skim.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { DIGITS_MAX = 15 }; /* so below FIELD_INT_MAX */

struct rest {
    const char *at, *end;
};

static bool take(struct rest *rest, const char *word)
{
    size_t length = strlen(word);
    bool is_next = (size_t)(rest->end - rest->at) >= length && memcmp(rest->at, word, length) == 0;
    rest->at += is_next ? length : 0;
    return is_next;
}

static bool take_string(struct rest *rest, struct skimmed_text *string)
{
    if (!take(rest, "\""))
        return false;
    const uint8_t *first = (const uint8_t *)rest->at, *at = first, *end = (uint8_t *)rest->end;
    while (at < end && *at != '"') {
        utf8proc_ssize_t size = *at < 0x80 ? 1 : utf8proc_iterate(at, end - at, &(int32_t){0});
        if (size <= 0 || *at < ' ' || *at == '\\')
            return false;
        at += size;
    }
    *string = (struct skimmed_text){rest->at, at - first};
    rest->at += string->length;
    return take(rest, "\"");
}

static bool take_integer(struct rest *rest, int64_t *integer)
{
    bool is_negative = take(rest, "-");
    const char *first = rest->at;
    for (*integer = 0; rest->at < rest->end && *rest->at >= '0' && *rest->at <= '9';) {
        if (rest->at - first == DIGITS_MAX || (rest->at > first && *first == '0'))
            return false;
        *integer = 10 * *integer + (*rest->at++ - '0');
    }
    *integer = is_negative ? -*integer : *integer;
    return rest->at > first;
}

static bool take_value(struct rest *rest, struct skimmed_member *member)
{
    member->type = rest->at < rest->end && *rest->at == '"' ? JSON_STRING
                   : take(rest, "true")                     ? JSON_TRUE
                   : take(rest, "false")                    ? JSON_FALSE
                   : take(rest, "null")                     ? JSON_NULL
                                                            : JSON_INTEGER;
    if (member->type == JSON_STRING)
        return take_string(rest, &member->string);
    return member->type != JSON_INTEGER || take_integer(rest, &member->integer);
}

static const struct skimmed_member *find(const struct skimmed *found, struct skimmed_text key)
{
    for (int i = 0; i < found->count; i++) {
        const struct skimmed_text *each = &found->members[i].key;
        if (each->length == key.length && memcmp(each->bytes, key.bytes, key.length) == 0)
            return &found->members[i];
    }
    return NULL;
}

bool skim(const char *text, size_t length, struct skimmed *found)
{
    struct rest rest = {text, text + length};
    found->count = 0;
    while (found->count < SKIMMED_MEMBERS_MAX && take(&rest, found->count ? "," : "{")) {
        struct skimmed_member *member = &found->members[found->count];
        if (!take_string(&rest, &member->key) || !take(&rest, ":") || !take_value(&rest, member) ||
            find(found, member->key))
            return false;
        found->count++;
        if (take(&rest, "}"))
            return rest.at == rest.end;
    }
    return false;
}

const struct skimmed_member *skimmed_get(const struct skimmed *found, const char *key)
{
    return find(found, (struct skimmed_text){key, strlen(key)});
}

static json_t *value_of(const struct skimmed_member *member)
{
    switch (member->type) {
    case JSON_STRING:
        return json_stringn_nocheck(member->string.bytes, member->string.length);
    case JSON_INTEGER:
        return json_integer(member->integer);
    case JSON_NULL:
        return json_null();
    default:
        return json_boolean(member->type == JSON_TRUE);
    }
}

json_t *skimmed_to_json(const struct skimmed *found)
{
    json_t *object = json_object();
    for (int i = 0; i < found->count; i++) {
        const struct skimmed_member *member = &found->members[i];
        if (json_object_setn_new_nocheck(object, member->key.bytes, member->key.length,
                                         value_of(member)) != 0)
            abort(); /* out of memory */
    }
    return object;
}
