#include "gateway/route/message.h"

#include "common/field.h"
#include "common/mem.h"

#include <sodium.h>
#include <string.h>

enum { SESSION_NESTING_MAX = 8 }; /* deeper JSON is `bad_message` */

static bool is_shallow(const char *text, size_t length)
{
    int depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < length && depth <= SESSION_NESTING_MAX; i++) {
        if (text[i] == '"')
            quoted = !quoted;
        else if (quoted)
            i += text[i] == '\\';
        else
            depth += (text[i] == '{' || text[i] == '[') - (text[i] == '}' || text[i] == ']');
    }
    return depth <= SESSION_NESTING_MAX;
}

enum { ESCAPE_LENGTH = 6, SURROGATE_MASK = 0xfc00, HIGH_HALF = 0xd800, LOW_HALF = 0xdc00 };

/* The number in the \uXXXX that is at `at`, or -1 if none is. */
static int escape_at(const char *text, size_t length, size_t at)
{
    uint8_t unit[2];
    if (length - at < ESCAPE_LENGTH || memcmp(text + at, "\\u", 2) != 0 ||
        sodium_hex2bin(unit, sizeof unit, text + at + 2, 4, NULL, NULL, NULL) != 0)
        return -1;
    return unit[0] << 8 | unit[1];
}

const char *message_mend(const char *text, size_t length, struct buf *copy)
{
    for (size_t at = 0; at < length; at++) {
        if (text[at] != '\\')
            continue;
        int unit = escape_at(text, length, at), half = unit & SURROGATE_MASK;
        if (half == HIGH_HALF &&
            (escape_at(text, length, at + ESCAPE_LENGTH) & SURROGATE_MASK) == LOW_HALF) {
            at += ESCAPE_LENGTH;
        } else if (!unit || half == HIGH_HALF || half == LOW_HALF) {
            if (!copy->length)
                buf_add(copy, text, length);
            memcpy(copy->data + at, unit ? "\\ufffd" : "\\u0001", ESCAPE_LENGTH);
        }
        at++; /* what is escaped may be a backslash */
    }
    return copy->length ? copy->data : text;
}

static enum message_kind kind_of(const char *type, bool has_seq)
{
    static const struct {
        const char *type;
        enum message_kind kind;
    } kinds[] = {
        {"ping", MESSAGE_PING},   {"create", MESSAGE_CREATE},   {"quick", MESSAGE_QUICK},
        {"join", MESSAGE_JOIN},   {"resume", MESSAGE_RESUME},   {"watch", MESSAGE_WATCH},
        {"leave", MESSAGE_LEAVE}, {"history", MESSAGE_REQUEST},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(type, kinds[i].type) == 0)
            return kinds[i].kind;
    return has_seq ? MESSAGE_REQUEST : MESSAGE_RELAY;
}

struct message message_read(const char *text, size_t length)
{
    struct message message = {.kind = MESSAGE_BAD, .seq = -1, .text = text, .length = length};
    if (!length || !is_shallow(text, length))
        return message;

    message.json = json_loadb(text, length, JSON_REJECT_DUPLICATES, NULL);
    const char *type = field_text(message.json, "t");
    if (!message.json) /* its refusal should still carry its seq, if it has one */
        message.json = json_loadb(text, length, JSON_ALLOW_NUL, NULL);
    if (field_optional_int(message.json, "seq", 0, FIELD_INT_MAX, &message.seq) && type)
        message.kind = kind_of(type, message.seq >= 0);
    return message;
}
