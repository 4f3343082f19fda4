#include "gateway/route/message.h"

#include "common/field.h"
#include "common/mem.h"
#include "common/skim.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

enum { SESSION_NESTING_MAX = 8 }; /* deeper JSON is `bad_message` */

/* Walks the strings and brackets of text that need not be JSON, at any depth. */
struct scan {
    const char *at, *end;
    int depth;
};

/* Steps over one whole string, or else one byte. */
static void scan_step(struct scan *scan)
{
    char first = *scan->at++;
    scan->depth += (first == '{' || first == '[') - (first == '}' || first == ']');
    for (bool quoted = first == '"'; quoted && scan->at < scan->end;) {
        char byte = *scan->at++;
        quoted = byte != '"';
        scan->at += byte == '\\' && scan->at < scan->end;
    }
}

/* Skips white space, and says whether one of `bytes` comes next. */
static bool scan_is_at(struct scan *scan, const char *bytes)
{
    while (scan->at < scan->end && *scan->at && strchr(" \t\r\n", *scan->at))
        scan->at++;
    return scan->at < scan->end && *scan->at && strchr(bytes, *scan->at);
}

static bool is_shallow(const char *text, size_t length)
{
    struct scan scan = {text, text + length, 0};
    while (scan.at < scan.end && scan.depth <= SESSION_NESTING_MAX)
        scan_step(&scan);
    return scan.depth <= SESSION_NESTING_MAX;
}

/* The key is decoded, since any of its letters may be written as an escape. */
static bool is_seq_key(const char *quoted, size_t length)
{
    json_t *key = json_loadb(quoted, length, JSON_DECODE_ANY, NULL);
    bool is_seq = json_is_string(key) && strcmp(json_string_value(key), "seq") == 0;
    json_decref(key);
    return is_seq;
}

/* A member's value as a `seq`, or -1. One that the text ends in may have lost digits. */
static int64_t scan_seq_value(struct scan *scan)
{
    if (!scan_is_at(scan, "0123456789"))
        return -1;
    int64_t seq = 0;
    while (scan->at < scan->end && isdigit((uint8_t)*scan->at) && seq <= FIELD_INT_MAX)
        seq = 10 * seq + (*scan->at++ - '0');
    return seq <= FIELD_INT_MAX && scan_is_at(scan, ",}") ? seq : -1;
}

/*
 * The outermost object's `seq` (the last, if it has several), or -1. This is for a message that is
 * too deep to parse or that jansson rejects: its sender waits for a refusal with that `seq`.
 */
static int64_t salvage_seq(const char *text, size_t length)
{
    struct scan scan = {text, text + length, 0};
    int64_t seq = -1;
    if (!scan_is_at(&scan, "{"))
        return -1;
    for (scan_step(&scan); scan.at < scan.end && scan.depth > 0;) {
        const char *token = scan.at;
        scan_step(&scan);
        size_t token_length = scan.at - token;
        if (scan.depth == 1 && *token == '"' && scan_is_at(&scan, ":") &&
            is_seq_key(token, token_length)) {
            scan_step(&scan);
            seq = scan_seq_value(&scan);
        }
    }
    return seq;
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

void message_mark_mended(struct message *message, struct buf *copy)
{
    while (copy->data[--copy->length] != '}')
        continue;
    buf_add_text(copy, ",\"mended\":true}");
    message->text = copy->data;
    message->length = copy->length;
}

static bool is_named(struct skimmed_text type, const char *name)
{
    return type.length == strlen(name) && memcmp(type.bytes, name, type.length) == 0;
}

static enum message_kind kind_of(struct skimmed_text type, bool has_seq)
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
        if (is_named(type, kinds[i].type))
            return kinds[i].kind;
    if (has_seq) /* a game may have a command of any name, "rooms" too */
        return MESSAGE_REQUEST;
    return is_named(type, "rooms") ? MESSAGE_ROOMS : MESSAGE_RELAY;
}

/* True for a message that is only passed on, and so need not be parsed. */
static bool skim_for_room(struct message *message)
{
    struct skimmed found;
    if (!skim(message->text, message->length, &found))
        return false;
    const struct skimmed_member *type = skimmed_get(&found, "t"), *seq = skimmed_get(&found, "seq");
    if (!type || type->type != JSON_STRING ||
        (seq && (seq->type != JSON_INTEGER || seq->integer < 0)))
        return false;
    enum message_kind kind = kind_of(type->string, seq != NULL);
    if (kind != MESSAGE_REQUEST && kind != MESSAGE_RELAY)
        return false;
    message->kind = kind;
    message->seq = seq ? seq->integer : -1;
    return true;
}

struct message message_read(const char *text, size_t length)
{
    struct message message = {.kind = MESSAGE_BAD, .seq = -1, .text = text, .length = length};
    if (!length)
        return message;

    if (skim_for_room(&message))
        return message;
    if (is_shallow(text, length))
        message.json = json_loadb(text, length, JSON_REJECT_DUPLICATES, NULL);
    const char *type = field_text(message.json, "t");
    if (!message.json)
        message.seq = salvage_seq(text, length);
    else if (field_optional_int(message.json, "seq", 0, FIELD_INT_MAX, &message.seq) && type)
        message.kind = kind_of((struct skimmed_text){type, strlen(type)}, message.seq >= 0);
    return message;
}
