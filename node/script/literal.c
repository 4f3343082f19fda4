#include "node/script/literal.h"

#include "common/digits.h"
#include "common/mem.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

/* Leaves room for the tables in which a play keeps what the script made. */
enum { DEPTH_MAX = VALUE_DEPTH_MAX + 4 };

static const char hex_digits[] = "0123456789abcdef";

void literal_write_real(struct buf *out, double real)
{
    char text[32];
    snprintf(text, sizeof text, "%.15g", real);
    if (strtod(text, NULL) != real)
        snprintf(text, sizeof text, "%.17g", real);
    buf_add_text(out, text);
}

/* The size of the character at `from`, or 0 if its first byte must be escaped. */
static size_t plain_size(const uint8_t *from, const uint8_t *end)
{
    utf8proc_int32_t point;
    if (*from < 0x80)
        return *from >= ' ' && *from != 0x7f && *from != '%' && *from != '\'' && *from != '"' &&
               *from != '\\';
    utf8proc_ssize_t size = utf8proc_iterate(from, end - from, &point);
    return size > 0 ? size : 0;
}

static void write_string(struct buf *out, const struct value *string)
{
    const uint8_t *from = (const uint8_t *)value_bytes(string), *end = from + string->count;
    buf_add_byte(out, '\'');
    while (from < end) {
        const uint8_t *run = from;
        for (size_t size; from < end && (size = plain_size(from, end));)
            from += size;
        buf_add(out, run, from - run);
        if (from < end) {
            buf_add(out, (char[]){'%', hex_digits[*from >> 4], hex_digits[*from & 15]}, 3);
            from++;
        }
    }
    buf_add_byte(out, '\'');
}

static const char *brackets_of(const struct value *table)
{
    return table->type == VALUE_PATCH ? "()" : table->is_map ? "<>" : "{}";
}

static void write_table(struct buf *out, const struct value *table)
{
    int64_t next_bare = 1;
    buf_add_byte(out, brackets_of(table)[0]);
    for (uint32_t i = 0; i < table->count; i++) {
        const struct entry *entry = &table->entries[i];
        if (i)
            buf_add_byte(out, ',');
        if (entry->key.type == VALUE_INTEGER && entry->key.integer == next_bare) {
            next_bare++;
        } else {
            literal_write(out, &entry->key);
            buf_add_byte(out, '=');
        }
        literal_write(out, &entry->value);
    }
    buf_add_byte(out, brackets_of(table)[1]);
}

void literal_write(struct buf *out, const struct value *value)
{
    switch (value->type) {
    case VALUE_NIL:
        buf_add_byte(out, 'N');
        break;
    case VALUE_BOOLEAN:
        buf_add_byte(out, value->integer ? 'T' : 'F');
        break;
    case VALUE_INTEGER:
        digits_write(out, value->integer);
        break;
    case VALUE_FLOAT:
        buf_add_byte(out, '~');
        literal_write_real(out, value->real);
        break;
    case VALUE_STRING:
        write_string(out, value);
        break;
    default:
        write_table(out, value);
    }
}

/* Each reader moves `*at` on, and leaves a value that can be freed even if it fails. */
static bool read_value(const char **at, struct value *value, int depth);

static bool read_number(const char **at, struct value *value)
{
    bool is_float = **at == '~';
    const char *first = *at + is_float;
    char *end;
    errno = 0;
    if (is_float)
        *value = (struct value){.type = VALUE_FLOAT, .real = strtod(first, &end)};
    else
        *value = value_integer(strtoll(first, &end, 10));
    *at = end;
    return end > first && (is_float ? !isnan(value->real) : !errno);
}

static int hex_value(char digit)
{
    const char *found = digit ? strchr(hex_digits, digit) : NULL;
    return found ? (int)(found - hex_digits) : -1;
}

/* Returns how many bytes it wrote, or -1 for a bad escape. */
static int64_t unescape(char *bytes, const char *from, const char *end)
{
    int64_t count = 0;
    for (; from < end; from++) {
        int byte = (uint8_t)*from;
        if (byte == '%') {
            if (hex_value(from[1]) < 0 || hex_value(from[2]) < 0)
                return -1;
            byte = hex_value(from[1]) * 16 + hex_value(from[2]);
            from += 2;
        }
        bytes[count++] = (char)byte;
    }
    return count;
}

static bool read_string(const char **at, struct value *value)
{
    const char *from = *at + 1, *end = strchr(from, '\'');
    if (!end)
        return false;
    char few[SHORT_STRING_MAX] = "";
    char *own = end - from > SHORT_STRING_MAX ? xcalloc(end - from + 1, 1) : NULL;
    int64_t count = unescape(own ? own : few, from, end);
    if (count >= 0)
        *value = value_string(own ? own : few, count);
    if (count <= SHORT_STRING_MAX)
        free(own);
    *at = end + 1;
    return count >= 0;
}

static bool read_entry(const char **at, struct entry *entry, int64_t *next_bare, int depth)
{
    if (!read_value(at, &entry->value, depth))
        return false;
    if (**at != '=') {
        entry->key = value_integer((*next_bare)++);
        return true;
    }
    ++*at;
    *entry = (struct entry){.key = entry->value};
    uint8_t type = entry->key.type;
    return (type == VALUE_INTEGER || type == VALUE_STRING || type == VALUE_BOOLEAN) &&
           read_value(at, &entry->value, depth);
}

static bool read_table(const char **at, struct value *table, int depth)
{
    char opening = *(*at)++;
    *table = (struct value){opening == '(' ? VALUE_PATCH : VALUE_TABLE, .is_map = opening == '<'};
    int64_t next_bare = 1;
    uint32_t capacity = 0;
    while (**at != brackets_of(table)[1]) {
        if (table->count && *(*at)++ != ',')
            return false;
        if (table->count == capacity) {
            capacity = capacity ? 2 * capacity : 4;
            table->entries = xrealloc(table->entries, capacity, sizeof *table->entries);
        }
        struct entry *entry = &table->entries[table->count++];
        *entry = (struct entry){0};
        if (!read_entry(at, entry, &next_bare, depth) ||
            (table->count > 1 && value_compare(&entry[-1].key, &entry->key) >= 0))
            return false;
        bool is_change = entry->value.type == VALUE_NIL || entry->value.type == VALUE_PATCH;
        if (is_change && table->type != VALUE_PATCH)
            return false;
    }
    if (table->count < capacity)
        table->entries = xrealloc(table->entries, table->count, sizeof *table->entries);
    ++*at;
    return true;
}

static bool read_value(const char **at, struct value *value, int depth)
{
    switch (**at) {
    case 'N':
        ++*at;
        return true;
    case 'T':
    case 'F':
        *value = value_boolean(*(*at)++ == 'T');
        return true;
    case '\'':
        return read_string(at, value);
    case '{':
    case '<':
    case '(':
        return depth < DEPTH_MAX && read_table(at, value, depth + 1);
    default:
        return read_number(at, value);
    }
}

bool literal_read(const char *text, struct value *value)
{
    *value = (struct value){0};
    bool good = read_value(&text, value, 0) && !*text;
    if (!good)
        value_free(value);
    return good;
}
