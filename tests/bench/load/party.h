/*
 * The players of one room. They enter, start a game, make a move whenever they are told to, check
 * what both are then shown, and begin again when the game ends. A wrong answer ends the process.
 */
#pragma once

#include "node/games/wordchain/words/lexicon.h"
#include "tests/bench/load/scan.h"
#include "tests/bench/load/websocket.h"

#include <bsd/sys/queue.h>

enum entry { ENTRY_CODE, ENTRY_QUICK, ENTRY_BOT };

struct guest {
    struct websocket ws;
    struct party *party;
    int64_t id, seq;
    int64_t turn; /* in the last view; 0 in the lobby */
    bool seated;  /* it has seen the room full */
    bool asked;   /* it has done its part towards the next game */
};

struct party {
    struct crowd *crowd;
    struct guest guests[2]; /* the owner first; alone, against a bot */
    int number;
    enum entry entry;
    enum { SEATING, SEATED, STARTING, IDLE, MOVING, LEAVING } stage;
    TAILQ_ENTRY(party) idle;
    char code[16];
    int64_t turn;  /* that both have been shown, or are about to be */
    int mover;     /* in `guests` */
    uint32_t word; /* the last in the chain */
    struct key_set used;
    int64_t due_us; /* when the move in flight should have been made */
};

/* How one kind of server is spoken to. It passes the server's messages to party_receive. */
struct dialect {
    const char *name;
    void (*enter)(struct guest *guest);
    /* `json` is a command whose `t` is `type`. */
    void (*send)(struct guest *guest, const char *type, const char *json, size_t length);
    bool has_rules; /* false: any frame answers a move */
};

extern const struct dialect parlor_dialect, colyseus_dialect, floor_dialect;

/* What all parties share, and how they report. */
struct crowd {
    struct event_base *base;
    const struct dialect *dialect;
    const struct lexicon *lexicon;
    const struct server *servers;
    int server_count;
    int floor_view_bytes;
    int64_t views, view_bytes, bot_moves, games;

    void (*on_settled)(struct party *party); /* it is seated, or it has left */
    void (*on_idle)(struct party *party);    /* a move may be made; not said of a bot's party */
    void (*on_seen)(struct party *party);    /* the opponent has been shown the move */
    void (*on_over)(struct party *party);    /* the game has ended; `stage` is still as it was */
};

/* A party lasts as long as the process. */
struct party *party_enter(struct crowd *crowd, int number, enum entry entry);
void party_start(struct party *party);
/* False if there is no word to play, in which case the mover resigns. */
bool party_move(struct party *party);
void party_leave(struct party *party);

/* For dialects. */
void party_receive(struct guest *guest, struct span message);
const struct server *guest_server(const struct guest *guest);
bool guest_is_owner(const struct guest *guest);
