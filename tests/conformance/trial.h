/*
 * One seeded session in one room: people come, play, talk nonsense, drop and leave; time passes;
 * the node fails over. act.c chooses each input, trial.c feeds it in, and check.c judges the step.
 */
#pragma once

#include "node/room/room.h"
#include "tests/conformance/script.h"

enum {
    WATCHER = 0, /* this client watches; the rest take seats */
    CLIENTS = 5,
    JOBS_MAX = 16,
};

#define CHAT_LINE "table talk"

struct client {
    uint64_t client_id; /* 0 while it has no socket in the room */
    bool seated;
    uint8_t token_hash[TOKEN_HASH_SIZE];
    int64_t seq;
    json_t *view, *earlier_view; /* after and before the last step */
};

/* What a game's trials have exercised, so that one which did nothing cannot pass. */
struct coverage {
    int commands, refusals, failovers, secrets, games_ended;
    size_t view_bytes;
};

struct trial {
    const struct rules *rules; /* with one game */
    const struct game *game;
    const struct script *script;
    json_t *options;
    struct rng rng;
    int64_t now_ms;
    uint64_t last_client_id;

    struct code code;
    struct room *room;
    struct room *replica; /* sees only what was stored: some snapshot, and the entries since */
    struct buf snapshot;  /* of `room`, after the last step */
    struct output output;
    struct client clients[CLIENTS];
    struct job *jobs[JOBS_MAX];
    int job_count;

    struct coverage *coverage;
    struct buf *problem; /* the first rule that was broken; empty while there is none */
};

/* Plays a game through several seeds. False, saying why in `problem`, if it does not conform. */
bool trials_pass(const struct game *game, const struct script *script, struct buf *problem);

/* Steps the room at the trial's time, hands out what it sent, and checks it all. */
void trial_step(struct trial *trial, struct input input);
/* The replica takes the room's place, as it would on another node. */
void trial_fail_over(struct trial *trial);
struct sight trial_sight(const struct trial *trial, const struct client *client);
__attribute__((format(printf, 2, 3))) void trial_fail(struct trial *trial, const char *format, ...);

/* act.c: does one thing that a player, a clock or a fault might. */
void act(struct trial *trial);

/* check.c */
void check_storage(struct trial *trial);
void check_delivery(struct trial *trial, const struct client *client, const char *text);
void check_orders_unseen(struct trial *trial, const struct input *input);

/* mangle.c: damages one member of a message, but never its `t`. */
void mangle(json_t *message, struct rng *rng);
