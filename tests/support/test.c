#include "tests/support/test.h"

#include "common/io/file.h"
#include "common/mem.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_t *at(const json_t *root, const char *path)
{
    json_t *value = (json_t *)root;
    while (value && *path) {
        size_t length = strcspn(path, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                     : json_object_getn(value, path, length);
        path += length + (path[length] == '.');
    }
    return value;
}

char *text_of_file(const char *path)
{
    struct buf text = {0};
    int error = file_read(path, &text);
    if (error)
        fail_msg("cannot read %s: %s", path, strerror(error));
    buf_add_byte(&text, '\0');
    return text.data;
}

json_t *json_of_file(const char *path)
{
    char *text = text_of_file(path);
    json_t *json = json_loads(text, 0, NULL);
    free(text);
    assert_non_null(json);
    return json;
}

json_t *json_of(const char *format, ...)
{
    char *text;
    va_list args;
    va_start(args, format);
    assert_true(vasprintf(&text, format, args) >= 0);
    va_end(args);

    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!value)
        fail_msg("not JSON: %s", text);
    free(text);
    return value;
}

void check_json(const json_t *actual, const char *expected, const char *file, int line)
{
    json_t *wanted = expected ? json_of("%s", expected) : NULL;
    int same = wanted ? json_equal(actual, wanted) : !actual;
    json_decref(wanted);
    if (same)
        return;
    char *found = actual ? json_dumps(actual, JSON_COMPACT | JSON_ENCODE_ANY) : xstrdup("nothing");
    print_error("expected %s\n   found %s\n", expected ? expected : "nothing", found);
    free(found);
    _fail(file, line);
}
