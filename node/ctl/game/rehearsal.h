/*
 * A real room with no cluster around it, on a clock that moves only when told to. After every step
 * the room is replayed from its log, saved and loaded, and all three must agree.
 */
#pragma once

#include "node/ctl/game/tryout.h"
#include "node/room/table.h"

enum { CAST_MAX = 256 };

/* A client of the room. The rehearsal owns it and all that it holds. */
struct actor {
    char name[NAME_SIZE];
    uint64_t client_id;
    uint8_t token_hash[TOKEN_HASH_SIZE];
    int64_t seq;
    bool inside, dropped;
    struct buf view_text; /* the last `room` that it was sent */
    json_t *view;         /* that text, once actor_view has parsed it */
    json_t *events;       /* since rehearsal_forget_events */
};

struct rehearsal {
    struct tryout *tryout;
    struct room *room, *replica;
    struct output output;
    int64_t now_ms;
    int64_t steps; /* that changed the room */
    struct actor watcher, cast[CAST_MAX];
    int cast_count;
    uint64_t last_client_id;
    char refusal[128];
};

/* The last `room` that it was sent, or NULL. It lasts until the next step. */
const json_t *actor_view(struct actor *actor);

/* The caller frees it. Whatever goes wrong from here on is noted as the tryout's fault. */
struct rehearsal *rehearsal_new(struct tryout *tryout, uint64_t seed);
void rehearsal_free(struct rehearsal *rehearsal);

/* These return the refusal, which lasts until the next call, or NULL. */

/* Seats a newcomer. The first makes the room, with `options` (borrowed, maybe NULL). */
const char *rehearsal_join(struct rehearsal *rehearsal, const char *name, const json_t *options);
/* Sends a command, with a `seq` and any open barrier's `turn`. Takes over `fields`, maybe NULL. */
const char *rehearsal_send(struct rehearsal *rehearsal, struct actor *actor, const char *type,
                           json_t *fields);
/* Every guest gets ready, and the owner starts a game. The room must have an owner. */
const char *rehearsal_start(struct rehearsal *rehearsal);
const char *rehearsal_leave(struct rehearsal *rehearsal, struct actor *actor);
const char *rehearsal_resume(struct rehearsal *rehearsal, struct actor *actor);

void rehearsal_drop(struct rehearsal *rehearsal, struct actor *actor);

/* Runs the clock to the next deadline. If none comes by `until_ms`, returns false instead. */
bool rehearsal_advance(struct rehearsal *rehearsal, int64_t until_ms);

/* Plays on in a room loaded from a snapshot, as another node would. */
void rehearsal_fail_over(struct rehearsal *rehearsal);

/* NULL if nobody has joined under that name; the latest, if several have. */
struct actor *rehearsal_actor(struct rehearsal *rehearsal, const char *name);
/* NULL if the room is closed or not yet made. */
struct actor *rehearsal_owner(struct rehearsal *rehearsal);

void rehearsal_forget_events(struct rehearsal *rehearsal);
