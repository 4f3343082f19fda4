#include "node/ctl/game/rehearsal.h"

#include "common/field.h"
#include "common/mem.h"

#include <assert.h>
#include <endian.h>
#include <stdio.h>
#include <stdlib.h>

static const struct code room_code = {"K7M2QX"};

struct rehearsal *rehearsal_new(struct tryout *tryout, uint64_t seed)
{
    struct rehearsal *rehearsal = xcalloc(1, sizeof *rehearsal);
    uint8_t bytes[ROOM_SEED_SIZE] = {0};
    seed = htole64(seed);
    memcpy(bytes, &seed, sizeof seed);
    rehearsal->tryout = tryout;
    rehearsal->room = room_new(&tryout->rules, room_code, bytes);
    rehearsal->replica = room_new(&tryout->rules, room_code, bytes);
    rehearsal->watcher.events = json_array();
    return rehearsal;
}

const json_t *actor_view(struct actor *actor)
{
    const struct buf *text = &actor->view_text;
    if (!actor->view && text->length)
        actor->view = json_loadb(text->data, text->length, JSON_ALLOW_NUL, NULL);
    return actor->view;
}

static void actor_free(struct actor *actor)
{
    buf_free(&actor->view_text);
    json_decref(actor->view);
    json_decref(actor->events);
    *actor = (struct actor){0};
}

void rehearsal_free(struct rehearsal *rehearsal)
{
    actor_free(&rehearsal->watcher);
    for (int i = 0; i < rehearsal->cast_count; i++)
        actor_free(&rehearsal->cast[i]);
    room_free(rehearsal->room);
    room_free(rehearsal->replica);
    output_free(&rehearsal->output);
    free(rehearsal);
}

static struct actor *recipient(struct rehearsal *rehearsal, uint64_t client_id)
{
    for (int i = 0; i < rehearsal->cast_count; i++)
        if (rehearsal->cast[i].client_id == client_id)
            return &rehearsal->cast[i];
    return rehearsal->watcher.client_id == client_id ? &rehearsal->watcher : NULL;
}

static void deliver(struct rehearsal *rehearsal, const struct delivery *delivery)
{
    struct actor *actor = recipient(rehearsal, delivery->client_id);
    if (!actor)
        return;
    actor->inside = !(delivery->flags & DELIVERY_OUT);
    const char *first = rehearsal->output.text.data + delivery->offset;
    for (const char *line = first, *end = first + delivery->length; line < end;) {
        const char *newline = memchr(line, '\n', end - line);
        if (line == first && delivery->flags & DELIVERY_VIEW) {
            json_decref(actor->view);
            actor->view = NULL;
            actor->view_text.length = 0;
            buf_add(&actor->view_text, line, newline - line);
        } else {
            json_t *message = json_loadb(line, newline - line, JSON_ALLOW_NUL, NULL);
            if (field_is(message, "t", "event"))
                json_array_append(actor->events, message);
            json_decref(message);
        }
        line = newline + 1;
    }
}

static bool saves_as(const struct room *room, const struct buf *expected)
{
    struct buf saved = {0};
    room_save(room, &saved);
    bool same =
        saved.length == expected->length && memcmp(saved.data, expected->data, saved.length) == 0;
    buf_free(&saved);
    return same;
}

static void verify(struct rehearsal *rehearsal)
{
    const struct buf *entry = &rehearsal->output.entry;
    struct tryout *tryout = rehearsal->tryout;
    struct buf saved = {0};
    room_save(rehearsal->room, &saved);
    bool starts_log = rehearsal->output.needs_snapshot;
    if (!starts_log && (!room_replay(rehearsal->replica, entry->data, entry->length) ||
                        !saves_as(rehearsal->replica, &saved)))
        tryout_blame(tryout, "replaying the log does not give the state that was played");

    struct room *loaded = room_load(&tryout->rules, room_code, saved.data, saved.length);
    if (!loaded || !saves_as(loaded, &saved))
        tryout_blame(tryout, "saving and loading the room changes it");
    room_free(rehearsal->replica); /* the next entry is replayed on this snapshot */
    rehearsal->replica = loaded ? loaded : room_new_barred(&tryout->rules, room_code);
    buf_free(&saved);
}

/* Takes over `message`. `actor` and `message` may be NULL. */
static const char *step(struct rehearsal *rehearsal, enum input_kind kind,
                        const struct actor *actor, json_t *message)
{
    struct output *output = &rehearsal->output;
    room_step(rehearsal->room,
              &(struct input){kind, rehearsal->now_ms, .client_id = actor ? actor->client_id : 0,
                              .token_hash = actor ? actor->token_hash : NULL, .message = message},
              output);
    assert(!output->job_count); /* scripts ask for none */
    if (output->refusal)
        snprintf(rehearsal->refusal, sizeof rehearsal->refusal, "%s", output->refusal);
    json_decref(message);

    rehearsal->steps += output->entry.length > 0;
    if (output->entry.length)
        verify(rehearsal);
    for (size_t i = 0; i < output->delivery_count; i++)
        deliver(rehearsal, &output->deliveries[i]);
    return output->refusal ? rehearsal->refusal : NULL;
}

static void watch(struct rehearsal *rehearsal)
{
    if (!rehearsal->watcher.client_id)
        rehearsal->watcher.client_id = ++rehearsal->last_client_id;
    step(rehearsal, INPUT_ENTER, &rehearsal->watcher, json_pack("{s:s}", "t", "watch"));
}

const char *rehearsal_join(struct rehearsal *rehearsal, const char *name, const json_t *options)
{
    if (rehearsal->cast_count == CAST_MAX)
        return "room_full";
    bool first = !rehearsal->cast_count;
    struct actor *actor = &rehearsal->cast[rehearsal->cast_count++];
    *actor = (struct actor){.client_id = ++rehearsal->last_client_id, .events = json_array()};
    snprintf(actor->name, sizeof actor->name, "%s", name);
    memcpy(actor->token_hash, &actor->client_id, sizeof actor->client_id);

    const struct game *game = rehearsal->tryout->game;
    json_t *message = json_pack("{s:s, s:s, s:s}", "t", first ? "create" : "join", "game",
                                game->name, "name", name);
    if (first) {
        json_t *chosen = json_pack("{s:i}", "seats", game->players_max);
        json_object_update(chosen, (json_t *)options);
        json_object_set_new(message, "options", chosen);
    }
    const char *refusal = step(rehearsal, INPUT_ENTER, actor, message);
    if (refusal)
        actor_free(&rehearsal->cast[--rehearsal->cast_count]);
    else if (first)
        watch(rehearsal);
    return refusal;
}

const char *rehearsal_send(struct rehearsal *rehearsal, struct actor *actor, const char *type,
                           json_t *fields)
{
    json_t *message = fields ? fields : json_object();
    json_t *turn = json_object_get(json_object_get(actor_view(actor), "barrier"), "turn");
    if (turn && !json_object_get(message, "turn"))
        json_object_set(message, "turn", turn);
    json_object_set_new(message, "t", json_string(type));
    json_object_set_new(message, "seq", json_integer(++actor->seq));
    return step(rehearsal, INPUT_MESSAGE, actor, message);
}

const char *rehearsal_start(struct rehearsal *rehearsal)
{
    struct actor *owner = rehearsal_owner(rehearsal);
    for (int i = 0; i < rehearsal->cast_count; i++) {
        struct actor *guest = &rehearsal->cast[i];
        if (guest != owner && guest->inside)
            rehearsal_send(rehearsal, guest, "ready", json_pack("{s:b}", "ready", true));
    }
    return rehearsal_send(rehearsal, owner, "start", NULL);
}

const char *rehearsal_leave(struct rehearsal *rehearsal, struct actor *actor)
{
    const char *refusal = rehearsal_send(rehearsal, actor, "leave", NULL);
    if (!refusal || strcmp(refusal, "unready_first") != 0)
        return refusal;
    rehearsal_send(rehearsal, actor, "ready", json_pack("{s:b}", "ready", false));
    return rehearsal_send(rehearsal, actor, "leave", NULL);
}

void rehearsal_drop(struct rehearsal *rehearsal, struct actor *actor)
{
    step(rehearsal, INPUT_DETACH, actor, NULL);
    actor->inside = false;
    actor->dropped = true;
}

const char *rehearsal_resume(struct rehearsal *rehearsal, struct actor *actor)
{
    actor->client_id = ++rehearsal->last_client_id;
    actor->dropped = false;
    return step(rehearsal, INPUT_ENTER, actor, json_pack("{s:s}", "t", "resume"));
}

bool rehearsal_advance(struct rehearsal *rehearsal, int64_t until_ms)
{
    int64_t deadline_ms = room_status(rehearsal->room).deadline_ms;
    if (deadline_ms == NEVER || deadline_ms > until_ms)
        return false;
    if (deadline_ms > rehearsal->now_ms)
        rehearsal->now_ms = deadline_ms;
    step(rehearsal, INPUT_TIME, NULL, NULL);
    return true;
}

void rehearsal_fail_over(struct rehearsal *rehearsal)
{
    struct buf saved = {0};
    room_save(rehearsal->room, &saved);
    struct room *loaded = room_load(&rehearsal->tryout->rules, room_code, saved.data, saved.length);
    buf_free(&saved);
    if (!loaded) /* verify has said so */
        return;
    room_free(rehearsal->room);
    rehearsal->room = loaded;

    step(rehearsal, INPUT_RECOVER, NULL, NULL);
    for (int i = 0; i < rehearsal->cast_count; i++)
        if (rehearsal->cast[i].inside)
            step(rehearsal, INPUT_ATTACH, &rehearsal->cast[i], NULL);
    watch(rehearsal);
}

struct actor *rehearsal_actor(struct rehearsal *rehearsal, const char *name)
{
    for (int i = rehearsal->cast_count; i--;)
        if (strcmp(rehearsal->cast[i].name, name) == 0)
            return &rehearsal->cast[i];
    return NULL;
}

struct actor *rehearsal_owner(struct rehearsal *rehearsal)
{
    const json_t *owner = json_object_get(actor_view(&rehearsal->watcher), "owner");
    for (int i = 0; !room_is_closed(rehearsal->room) && i < rehearsal->cast_count; i++)
        if (json_equal(owner, json_object_get(actor_view(&rehearsal->cast[i]), "you")))
            return &rehearsal->cast[i];
    return NULL;
}

void rehearsal_forget_events(struct rehearsal *rehearsal)
{
    json_array_clear(rehearsal->watcher.events);
    for (int i = 0; i < rehearsal->cast_count; i++)
        json_array_clear(rehearsal->cast[i].events);
}
