#include "node/script/play.h"

#include "common/field.h"
#include "common/jw.h"
#include "common/mem.h"
#include "common/minmax.h"
#include "node/script/literal.h"
#include "node/script/shape.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

static void restamp(struct play *play)
{
    static atomic_uint_least64_t last_stamp;
    play->stamp = ++last_stamp;
}

void play_pack(void *state)
{
    struct play *play = state;
    if (play->packed)
        return;
    struct buf text = {0};
    literal_write(&text, &play->root);
    play->packed_deadline_ms = play_deadline(play);
    play->packed = xstrdup(buf_text(&text));
    value_free(&play->root);
    buf_free(&text);
    restamp(play);
}

/* Both forms mean the same, so this is no change to a play that is const. */
void play_unpack(const struct play *play)
{
    if (!play->packed)
        return;
    struct play *same = (struct play *)play;
    bool is_whole = literal_read(play->packed, &same->root);
    assert(is_whole);
    free(same->packed);
    same->packed = NULL;
}

static bool apply_set(void *state, const struct fact *fact)
{
    struct play *play = state;
    struct value patch;
    play_unpack(play);
    restamp(play);
    return literal_read(fact->text, &patch) && value_patch(&play->root, &patch, &play->weight);
}

const struct fact_type play_facts[] = {{.name = "set", .has_text = true, .apply = apply_set}, {0}};

struct play *play_new(struct script *script, json_t *options)
{
    struct play *play = xcalloc(1, sizeof *play);
    *play = (struct play){.script = script, .options = options, .root.type = VALUE_TABLE};
    restamp(play);
    return play;
}

void play_destroy(void *state)
{
    struct play *play = state;
    value_free(&play->root);
    free(play->packed);
    json_decref(play->options);
    free(play);
}

void play_save(const void *state, struct buf *out)
{
    const struct play *play = state;
    if (play->packed) {
        jw_string(out, "play", play->packed);
        return;
    }
    struct buf text = {0};
    literal_write(&text, &play->root);
    jw_string_n(out, "play", text.data, text.length);
    buf_free(&text);
}

bool play_load(void *state, const json_t *saved, int format)
{
    struct play *play = state;
    const char *text = field_text(saved, "play");
    if (!text || !literal_read(text, &play->root))
        return false;
    play->weight = value_weight(&play->root);
    return play->root.type == VALUE_TABLE;
}

const struct value *play_part(const struct play *play, const char *part)
{
    play_unpack(play);
    return value_field(&play->root, part);
}

int64_t play_time(const struct value *value)
{
    if (value->type == VALUE_NIL)
        return NEVER;
    return value->type == VALUE_INTEGER ? max_of(0, min_of(value->integer, FIELD_INT_MAX)) : 0;
}

int64_t play_deadline(const void *state)
{
    const struct play *play = state;
    if (play->packed)
        return play->packed_deadline_ms;
    const struct value *timers = play_part(play, "timers");
    int64_t next_ms = play_time(play_part(play, "bots"));
    for (uint32_t i = 0; timers->type == VALUE_TABLE && i < timers->count; i++)
        next_ms = min_of(next_ms, play_time(&timers->entries[i].value));
    return next_ms;
}

void play_result(const void *state, int player, struct buf *out)
{
    shape_write_members(out, play_part(state, "result"), "winner");
}

void play_describe(const void *state, struct buf *text)
{
    play_unpack(state);
    const struct value *root = &((const struct play *)state)->root;
    for (uint32_t i = 0; i < root->count; i++) {
        const struct entry *part = &root->entries[i];
        struct buf json = {0};
        shape_write(&json, NULL, &part->value);
        if (part->key.type == VALUE_STRING && strcmp(value_bytes(&part->key), "room") != 0)
            buf_printf(text, "%s: %s\n", value_bytes(&part->key), buf_text(&json));
        buf_free(&json);
    }
}

void play_set_literal(struct table *table, const char *part, const struct buf *literal)
{
    struct buf text = {0};
    buf_add_text(&text, "('");
    buf_add_text(&text, part);
    buf_add_text(&text, "'=");
    buf_add(&text, literal->data, literal->length);
    buf_add_byte(&text, ')');
    table_record(table, (struct fact){.type = &play_facts[0], .text = buf_text(&text)});
    buf_free(&text);
}

void play_set(struct table *table, const char *part, struct value value)
{
    struct buf literal = {0};
    literal_write(&literal, &value);
    play_set_literal(table, part, &literal);
    buf_free(&literal);
}

void play_set_in(const struct play *play, struct table *table, const char *part, struct value key,
                 struct value value)
{
    if (play_part(play, part)->type != VALUE_TABLE)
        play_set(table, part, (struct value){.type = VALUE_TABLE});
    struct entry change = {key, value};
    play_set(table, part, (struct value){VALUE_PATCH, .count = 1, .entries = &change});
}
