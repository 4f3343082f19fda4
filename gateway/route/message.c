#include "gateway/route/message.h"

#include "common/field.h"
#include "common/mem.h"
#include "gateway/route/session.h"

#include <string.h>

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
