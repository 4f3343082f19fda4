#include "node/script/shape.h"

#include "common/digits.h"
#include "common/jw.h"
#include "node/script/literal.h"

#include <math.h>
#include <utf8proc.h>

static void write_real(struct buf *out, const char *key, double real)
{
    if (!isfinite(real)) {
        jw_string(out, key, NULL);
        return;
    }
    struct buf text = {0};
    literal_write_real(&text, real);
    if (!strpbrk(buf_text(&text), ".e"))
        buf_add_text(&text, ".0");
    jw_raw(out, key, text.data, text.length);
    buf_free(&text);
}

static bool is_text(const struct value *string)
{
    const uint8_t *at = (const uint8_t *)value_bytes(string), *end = at + string->count;
    for (utf8proc_int32_t point; at < end;) {
        utf8proc_ssize_t size = utf8proc_iterate(at, end - at, &point);
        if (size <= 0 || !point)
            return false;
        at += size;
    }
    return true;
}

void shape_write_members(struct buf *out, const struct value *table, const char *except)
{
    for (uint32_t i = 0; table->type == VALUE_TABLE && i < table->count; i++) {
        const struct value *key = &table->entries[i].key;
        struct digits digits;
        const char *name;
        if (key->type == VALUE_STRING) {
            name = value_bytes(key);
        } else if (key->type == VALUE_BOOLEAN) {
            name = key->integer ? "true" : "false";
        } else {
            digits = digits_of(key->integer);
            name = digits.text;
        }
        bool is_distinct =
            key->type == VALUE_STRING ? is_text(key) : value_field(table, name)->type == VALUE_NIL;
        if (is_distinct && (!except || strcmp(name, except) != 0))
            shape_write(out, name, &table->entries[i].value);
    }
}

static void write_table(struct buf *out, const char *key, const struct value *table)
{
    if (table->is_map || value_length(table) != table->count) {
        jw_object(out, key);
        shape_write_members(out, table, NULL);
        jw_object_end(out);
        return;
    }
    jw_array(out, key);
    for (uint32_t i = 0; i < table->count; i++)
        shape_write(out, NULL, &table->entries[i].value);
    jw_array_end(out);
}

void shape_write(struct buf *out, const char *key, const struct value *value)
{
    switch (value->type) {
    case VALUE_BOOLEAN:
        jw_bool(out, key, value->integer);
        break;
    case VALUE_INTEGER:
        jw_int(out, key, value->integer);
        break;
    case VALUE_FLOAT:
        write_real(out, key, value->real);
        break;
    case VALUE_STRING:
        jw_string_n(out, key, value_bytes(value), value->count);
        break;
    case VALUE_TABLE:
        write_table(out, key, value);
        break;
    case VALUE_JSON:
        jw_raw(out, key, value->bytes, value->count);
        break;
    default:
        jw_string(out, key, NULL);
    }
}
