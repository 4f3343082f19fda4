/* A file is read into a world of its own, so that a fault found late has changed nothing. */
#include "common/field.h"
#include "common/text.h"
#include "node/games/world/file/cursor.h"
#include "node/games/world/file/file.h"
#include "node/games/world/model/name.h"
#include "node/games/world/model/snapshot.h"

#include <stdlib.h>

#define KNOWN(...) ((const char *const[]){__VA_ARGS__, NULL})

json_t *world_file_parse(const char *text, size_t length, struct buf *problem)
{
    if (length >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0)) {
        buf_add_text(problem, "the file is UTF-16: save it as UTF-8");
        return NULL;
    }
    size_t mark = length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *file = json_loadb(text + mark, length - mark, JSON_REJECT_DUPLICATES, &error);
    if (!file) {
        buf_printf(problem, "line %d, column %d: ", error.line, error.column);
        bool encoding = json_error_code(&error) == json_error_invalid_utf8;
        text_clean(problem, encoding ? "this is not UTF-8: save the file as UTF-8" : error.text,
                   sizeof error.text);
    }
    return file;
}

/* NULL after any fault. */
static struct thing *read_thing(struct cursor *cursor, struct world *world, const json_t *entry,
                                enum kind kind, struct thing *location, const char *key)
{
    if (world_built_count(world) >= BUILT_MAX)
        cursor_fail(cursor, "a world holds at most %d places, items and NPCs", BUILT_MAX);
    const char *name = cursor_required_text(cursor, entry, "name", THING_NAME_MAX);
    if (cursor->failed)
        return NULL;
    struct thing *thing = world_add(world, world->last_id + 1, kind, location, name, key);
    world_write(world, thing, &thing->description,
                cursor_text(cursor, entry, "description", DESCRIPTION_MAX));
    return thing;
}

static void read_items(struct cursor *cursor, struct world *world, const json_t *owner,
                       struct thing *holder)
{
    size_t i;
    const json_t *items = cursor_member(cursor, owner, "items", JSON_ARRAY), *entry;
    if (holder->kind == NPC && json_array_size(items) > CARRIED_MAX)
        cursor_fail(cursor, "an NPC carries at most %d items", CARRIED_MAX);
    json_array_foreach (items, i, entry) {
        size_t mark = cursor_enter(cursor, "item %zu", i + 1);
        cursor_object(cursor, entry, KNOWN("name", "description", "fixed"));
        struct thing *item = read_thing(cursor, world, entry, ITEM, holder, NULL);
        if (!item)
            return;
        item->fixed = cursor_member(cursor, entry, "fixed", JSON_TRUE);
        cursor_leave(cursor, mark);
    }
}

static void read_answer(struct cursor *cursor, struct world *world, const json_t *answers,
                        const char *topic, struct thing *npc)
{
    struct buf clean = {0};
    text_clean(&clean, topic, SIZE_MAX);
    char *keyword = name_fold(buf_text(&clean));
    if (!*keyword || name_length(keyword) > KEY_MAX)
        cursor_fail(cursor, "the topic \"%s\" must have 1 to %d characters", topic, KEY_MAX);
    if (json_object_get(npc->npc.answers, keyword))
        cursor_fail(cursor, "the topic \"%s\" is there twice, if case and accents are ignored",
                    topic);
    world_teach(world, npc, keyword, cursor_required_text(cursor, answers, topic, SPEECH_MAX));
    free(keyword);
    buf_free(&clean);
}

static void read_npc(struct cursor *cursor, struct world *world, const json_t *entry,
                     struct thing *place)
{
    cursor_object(cursor, entry,
                  KNOWN("name", "description", "wanders", "greeting", "answers", "items"));
    struct thing *npc = read_thing(cursor, world, entry, NPC, place, NULL);
    if (!npc)
        return;
    npc->npc.wanders = cursor_member(cursor, entry, "wanders", JSON_TRUE);
    world_write(world, npc, &npc->npc.greeting, cursor_text(cursor, entry, "greeting", SPEECH_MAX));

    const char *topic;
    const json_t *answers = cursor_member(cursor, entry, "answers", JSON_OBJECT), *reply;
    if (json_object_size(answers) > ANSWERS_MAX)
        cursor_fail(cursor, "an NPC has at most %d answers", ANSWERS_MAX);
    json_object_foreach ((json_t *)answers, topic, reply)
        read_answer(cursor, world, answers, topic, npc);
    read_items(cursor, world, entry, npc);
}

static bool is_key(const char *text)
{
    size_t length = text ? strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-_") : 0;
    return length && length <= KEY_MAX && !text[length];
}

static void read_place(struct cursor *cursor, struct world *world, const json_t *entry,
                       size_t index)
{
    const char *key = field_text(entry, "id");
    size_t mark = is_key(key) ? cursor_enter(cursor, "place \"%s\"", key)
                              : cursor_enter(cursor, "place %zu", index + 1);
    cursor_object(cursor, entry, KNOWN("id", "name", "description", "exits", "items", "npcs"));
    if (!is_key(key))
        cursor_fail(cursor, "\"id\" must be text of 1 to %d small letters, digits, - and _",
                    KEY_MAX);
    else if (world_place(world, key))
        cursor_fail(cursor, "an earlier place has the same id");
    struct thing *place = read_thing(cursor, world, entry, PLACE, NULL, key);
    if (!place)
        return;
    read_items(cursor, world, entry, place);

    size_t i;
    const json_t *npcs = cursor_member(cursor, entry, "npcs", JSON_ARRAY), *npc;
    if (json_array_size(npcs) > PLACE_NPCS_MAX)
        cursor_fail(cursor, "a place holds at most %d NPCs", PLACE_NPCS_MAX);
    json_array_foreach (npcs, i, npc) {
        size_t inner = cursor_enter(cursor, "NPC %zu", i + 1);
        read_npc(cursor, world, npc, place);
        cursor_leave(cursor, inner);
    }
    /* A builder's last text may pass the limit by its topic, and its export must still load. */
    if (world->text_bytes > TEXT_BYTES_MAX + 4 * KEY_MAX)
        cursor_fail(cursor, "a world holds at most %d MiB of text", TEXT_BYTES_MAX >> 20);
    cursor_leave(cursor, mark);
}

/* The id of the place that a member names. */
static int read_reference(struct cursor *cursor, const struct world *world, const json_t *object,
                          const char *key)
{
    const char *id = cursor_required_text(cursor, object, key, KEY_MAX);
    const struct thing *place = world_place(world, id);
    if (!place)
        cursor_fail(cursor, "\"%s\" is \"%s\", but no place has that id", key, id);
    return place ? place->id : 0;
}

static void read_exits(struct cursor *cursor, struct world *world, const json_t *entry)
{
    struct thing *place = world_place(world, field_text(entry, "id"));
    size_t mark = cursor_enter(cursor, "place \"%s\"", place->key);
    const json_t *exits = cursor_member(cursor, entry, "exits", JSON_OBJECT), *to;
    const char *word;
    cursor_enter(cursor, "exits");
    json_object_foreach ((json_t *)exits, word, to) {
        enum direction way = direction_parse(word);
        if (way == DIRECTIONS)
            cursor_fail(cursor, "\"%s\" is not a compass direction, up or down", word);
        else if (place->exits[way])
            cursor_fail(cursor, "%s is there twice", direction_names[way]);
        else
            place->exits[way] = read_reference(cursor, world, exits, word);
    }
    cursor_leave(cursor, mark);
}

static void read_heading(struct cursor *cursor, const json_t *file)
{
    const char *format = field_text(file, "format");
    if (!format || strcmp(format, WORLD_FILE_FORMAT) != 0)
        cursor_fail(cursor, "not a world file: \"format\" must be \"" WORLD_FILE_FORMAT "\"");
    int64_t version = json_integer_value(cursor_member(cursor, file, "version", JSON_INTEGER));
    if (version != WORLD_FILE_VERSION)
        cursor_fail(cursor, "\"version\" must be %d, the only one that this Parlor reads",
                    WORLD_FILE_VERSION);
    cursor_object(cursor, file, KNOWN("format", "version", "name", "start", "places"));
}

bool world_file_plan(const json_t *file, struct buf *plan, struct buf *problem)
{
    struct cursor cursor = {.problem = problem};
    struct world *world = world_new();
    read_heading(&cursor, file);
    text_replace(&world->title, cursor_required_text(&cursor, file, "name", THING_NAME_MAX));

    const json_t *places = cursor_member(&cursor, file, "places", JSON_ARRAY);
    if (!json_array_size(places))
        cursor_fail(&cursor, "\"places\" is missing or empty");
    for (size_t i = 0; !cursor.failed && i < json_array_size(places); i++)
        read_place(&cursor, world, json_array_get(places, i), i);
    for (size_t i = 0; !cursor.failed && i < json_array_size(places); i++)
        read_exits(&cursor, world, json_array_get(places, i));
    world->start = read_reference(&cursor, world, file, "start");

    if (!cursor.failed)
        plan_save(world, plan);
    world_free(world);
    cursor_free(&cursor);
    return !cursor.failed;
}
