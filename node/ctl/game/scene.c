#include "node/ctl/game/scene.h"

#include "common/field.h"
#include "common/mem.h"
#include "node/ctl/game/match.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEADLINES_IN_A_WAIT_MAX = 100000 };

__attribute__((format(printf, 2, 3))) static bool fail(struct scene *scene, const char *format, ...)
{
    char text[512];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    buf_add_text(&scene->problem, text);
    return false;
}

/* Judges the room's answer to a line. A fault that the line expects is forgiven. */
static bool answered(struct scene *scene, const struct line *line, const char *refusal)
{
    if (!refusal && !line->refusal)
        return true;
    if (!refusal)
        return fail(scene, "expected the refusal %s, but it was accepted", line->refusal);
    if (!line->refusal)
        return fail(scene, "expected it to be accepted, found the refusal %s", refusal);
    if (strcmp(refusal, line->refusal) != 0)
        return fail(scene, "expected the refusal %s, found %s", line->refusal, refusal);
    if (strcmp(refusal, "game_error") == 0)
        scene->tryout->fault.length = 0;
    return true;
}

static struct actor *player_named(struct scene *scene, const char *name)
{
    struct actor *actor = rehearsal_actor(scene->rehearsal, name);
    if (!actor)
        fail(scene, "nobody called %s has joined", name);
    else if (!actor->inside)
        fail(scene, "%s %s", name, actor->dropped ? "has dropped" : "is no longer in the room");
    return actor && actor->inside ? actor : NULL;
}

static struct actor *viewer_named(struct scene *scene, const char *name)
{
    return strcmp(name, "watcher") == 0 ? &scene->rehearsal->watcher : player_named(scene, name);
}

/* NULL, and a failure, if what they were last shown no longer holds. */
static const json_t *view_of(struct scene *scene, const char *name)
{
    struct actor *actor = viewer_named(scene, name);
    bool closed = room_is_closed(scene->rehearsal->room);
    if (actor && closed)
        fail(scene, "the room has closed");
    return actor && !closed ? actor_view(actor) : NULL;
}

static bool has_owner(struct scene *scene)
{
    const struct actor *owner = rehearsal_owner(scene->rehearsal);
    return owner ? player_named(scene, owner->name) != NULL : fail(scene, "the room has closed");
}

static bool play_seed(struct scene *scene, const struct line *line)
{
    char *end;
    scene->seed = strtoll(line->words[0], &end, 10);
    if (*end || scene->seed < 0 || scene->seed > FIELD_INT_MAX)
        return fail(scene, "a seed is a whole number from 0, not %s", line->words[0]);
    return !scene->rehearsal || fail(scene, "\"seed\" must come before the first \"join\"");
}

static bool play_options(struct scene *scene, const struct line *line)
{
    const json_t *declared = json_object_get(scene->tryout->description, "options");
    const char *name;
    json_t *value;
    json_object_foreach (line->object, name, value)
        if (!json_object_get(declared, name) && strcmp(name, "seats") != 0)
            return fail(scene, "the game has no option \"%s\"", name);
    json_decref(scene->options);
    scene->options = json_incref(line->object);
    return !scene->rehearsal || fail(scene, "\"options\" must come before the first \"join\"");
}

static bool play_join(struct scene *scene, const struct line *line)
{
    if (!scene->rehearsal)
        scene->rehearsal = rehearsal_new(scene->tryout, scene->seed);
    for (int i = 0; i < line->word_count; i++) {
        const char *name = line->words[i];
        const struct actor *namesake = rehearsal_actor(scene->rehearsal, name);
        if (strcmp(name, "watcher") == 0 || (namesake && namesake->inside))
            return fail(scene, "the name %s is taken", name);
        if (strlen(name) >= NAME_SIZE || strchr(name, ','))
            return fail(scene, "names are short, with only spaces between them: %s", name);
        bool first = !scene->rehearsal->cast_count;
        const char *refusal = rehearsal_join(scene->rehearsal, name, scene->options);
        if (!answered(scene, line, refusal))
            return first && refusal && scene->options ? fail(scene, "; see its options") : false;
    }
    return true;
}

static bool play_bot(struct scene *scene, const struct line *line)
{
    const char *level = line->word_count ? line->words[0] : "medium";
    return has_owner(scene) &&
           answered(scene, line,
                    rehearsal_send(scene->rehearsal, rehearsal_owner(scene->rehearsal), "bot",
                                   json_pack("{s:s}", "level", level)));
}

static bool play_start(struct scene *scene, const struct line *line)
{
    return has_owner(scene) && answered(scene, line, rehearsal_start(scene->rehearsal));
}

static bool play_send(struct scene *scene, const struct line *line)
{
    struct actor *actor = player_named(scene, line->words[0]);
    return actor && answered(scene, line,
                             rehearsal_send(scene->rehearsal, actor, line->words[1],
                                            json_incref(line->object)));
}

static bool play_leave(struct scene *scene, const struct line *line)
{
    struct actor *actor = player_named(scene, line->words[0]);
    return actor && answered(scene, line, rehearsal_leave(scene->rehearsal, actor));
}

static bool play_drop(struct scene *scene, const struct line *line)
{
    struct actor *actor = player_named(scene, line->words[0]);
    if (actor)
        rehearsal_drop(scene->rehearsal, actor);
    return actor;
}

static bool play_resume(struct scene *scene, const struct line *line)
{
    struct actor *actor = rehearsal_actor(scene->rehearsal, line->words[0]);
    if (!actor || !actor->dropped)
        return fail(scene, "nobody called %s has dropped", line->words[0]);
    return answered(scene, line, rehearsal_resume(scene->rehearsal, actor));
}

static bool play_wait(struct scene *scene, const struct line *line)
{
    struct rehearsal *rehearsal = scene->rehearsal;
    int64_t ms;
    if (!duration_parse(line->words[0], &ms) || ms > INT64_C(365) * 24 * 3600000)
        return fail(scene, "a wait is written 500ms, 30s, 10m or 24h, up to a year");
    int64_t until_ms = rehearsal->now_ms + ms;
    for (int count = 0; !scene->tryout->fault.length && rehearsal_advance(rehearsal, until_ms);)
        if (++count == DEADLINES_IN_A_WAIT_MAX)
            return fail(scene, "timers and bots acted %d times, and the wait is not over", count);
    rehearsal->now_ms = until_ms;
    return true;
}

static bool expect_view(struct scene *scene, const struct line *line)
{
    const json_t *view = view_of(scene, line->words[0]), *state = json_object_get(view, "state");
    if (view && !state)
        return fail(scene, "there is no view until a game starts");
    return view && match_json("view", line->object, state, &scene->problem);
}

static bool expect_room(struct scene *scene, const struct line *line)
{
    const json_t *view = view_of(scene, line->words[0]);
    return view && match_json("room", line->object, view, &scene->problem);
}

static bool expect_result(struct scene *scene, const struct line *line)
{
    const json_t *result = json_object_get(actor_view(&scene->rehearsal->watcher), "result");
    if (!result)
        return fail(scene, "expected a result, but no game has ended");
    return match_json("result", line->object, result, &scene->problem);
}

static bool expect_event(struct scene *scene, const struct line *line)
{
    struct actor *actor = viewer_named(scene, line->words[0]);
    if (!actor)
        return false;
    size_t index;
    json_t *event;
    json_array_foreach (actor->events, index, event) {
        if (!field_is(event, "kind", line->words[1]))
            continue;
        scene->problem.length = 0;
        if (!line->object ||
            match_json("event", line->object, json_object_get(event, "data"), &scene->problem))
            return true;
    }
    if (scene->problem.length)
        return false;
    fail(scene, "expected the event %s, found%s", line->words[1], index ? "" : " none");
    json_array_foreach (actor->events, index, event)
        fail(scene, "%s %s", index ? "," : "", field_text(event, "kind"));
    return false;
}

static bool expect_no_event(struct scene *scene, const struct line *line)
{
    struct actor *actor = viewer_named(scene, line->words[0]);
    for (size_t i = 0; actor && i < json_array_size(actor->events); i++)
        if (field_is(json_array_get(actor->events, i), "kind", line->words[1]))
            return fail(scene, "expected no event %s, found one", line->words[1]);
    return actor;
}

enum role { SETS_UP, JOINS, ACTS, EXPECTS };
enum need { NO_JSON, MAY_HAVE_JSON, NEEDS_JSON };

static const struct verb {
    const char *name, *usage;
    bool (*play)(struct scene *scene, const struct line *line);
    enum role role;
    int words_min, words_max;
    enum need json;
    bool refusable;
} verbs[] = {
    {"seed", "NUMBER", play_seed, SETS_UP, 1, 1, NO_JSON, false},
    {"options", "{JSON}", play_options, SETS_UP, 0, 0, NEEDS_JSON, false},
    {"join", "NAME...", play_join, JOINS, 1, LINE_WORDS_MAX, NO_JSON, true},
    {"bot", "[LEVEL]", play_bot, ACTS, 0, 1, NO_JSON, true},
    {"start", "", play_start, ACTS, 0, 0, NO_JSON, true},
    {"send", "NAME COMMAND [{JSON}]", play_send, ACTS, 2, 2, MAY_HAVE_JSON, true},
    {"leave", "NAME", play_leave, ACTS, 1, 1, NO_JSON, false},
    {"drop", "NAME", play_drop, ACTS, 1, 1, NO_JSON, false},
    {"resume", "NAME", play_resume, ACTS, 1, 1, NO_JSON, true},
    {"wait", "DURATION", play_wait, ACTS, 1, 1, NO_JSON, false},
    {"view", "NAME {JSON}", expect_view, EXPECTS, 1, 1, NEEDS_JSON, false},
    {"room", "NAME {JSON}", expect_room, EXPECTS, 1, 1, NEEDS_JSON, false},
    {"event", "NAME KIND [{JSON}]", expect_event, EXPECTS, 2, 2, MAY_HAVE_JSON, false},
    {"no-event", "NAME KIND", expect_no_event, EXPECTS, 2, 2, NO_JSON, false},
    {"result", "{JSON}", expect_result, EXPECTS, 0, 0, NEEDS_JSON, false},
};

static bool fits(const struct verb *verb, const struct line *line)
{
    return line->word_count >= verb->words_min && line->word_count <= verb->words_max &&
           verb->json != (line->object ? NO_JSON : NEEDS_JSON) &&
           (verb->refusable || !line->refusal);
}

static bool play(struct scene *scene, const struct verb *verb, const struct line *line)
{
    if (!fits(verb, line))
        return fail(scene, "write it as: %s%s%s%s", verb->name, *verb->usage ? " " : "",
                    verb->usage, verb->refusable ? " [refused CODE]" : "");
    if (verb->role >= ACTS && !(scene->rehearsal && scene->rehearsal->cast_count))
        return fail(scene, "there is no room until someone joins");
    if (verb->role != EXPECTS && scene->rehearsal)
        rehearsal_forget_events(scene->rehearsal);

    bool passed = verb->play(scene, line);
    struct buf *fault = &scene->tryout->fault;
    if (!fault->length)
        return passed;
    scene->problem.length = 0;
    buf_printf(&scene->problem, "the game failed at %s", buf_text(fault));
    return false;
}

bool scene_play(struct scene *scene, const struct line *line)
{
    for (const struct verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++)
        if (strcmp(verb->name, line->verb) == 0)
            return play(scene, verb, line);
    fail(scene, "a line cannot begin with \"%s\", but with one of: test", line->verb);
    for (const struct verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++)
        fail(scene, ", %s", verb->name);
    return false;
}

void scene_clear(struct scene *scene)
{
    if (scene->rehearsal)
        rehearsal_free(scene->rehearsal);
    json_decref(scene->options);
    buf_free(&scene->problem);
    scene->tryout->fault.length = 0;
    *scene = (struct scene){.tryout = scene->tryout};
}
