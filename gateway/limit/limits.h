/*
 * How much one client, and all clients at one address, may ask of this gateway. Every transport
 * shares one `struct limits`, so a client gains nothing by changing transports. Times are in
 * microseconds.
 */
#pragma once

#include "gateway/limit/ip.h"
#include "gateway/route/transport.h"

enum {
    MESSAGE_BYTES_MAX = 16384,
    MESSAGE_BURST_SECONDS = 5, /* a socket may send this many seconds' messages at once */
    FLOOD_SECONDS = 60,        /* and is closed once this many seconds' worth were refused */
    HANDSHAKES_MAX = 4096,
    ADDRESSES_MAX = 100000, /* remembered with no socket open; beyond, the oldest is forgotten */
};

struct limit_settings {
    bool rate_limits; /* false lifts all below but the first three */
    int64_t sockets;
    int64_t handshake_ms;
    int64_t output_bytes;
    int64_t address_sockets;
    int64_t messages_a_second;
    int64_t rooms_a_minute;
    int64_t guesses_a_minute;
    int64_t holdings[HOLDINGS];
    struct networks proxies;
};

enum limit {
    LIMIT_NONE,
    LIMIT_SOCKETS,
    LIMIT_ADDRESS_SOCKETS,
    LIMIT_DESCRIPTORS,
    LIMIT_HANDSHAKES,
    LIMIT_HANDSHAKE_TIME,
    LIMIT_ORIGIN,
    LIMIT_MESSAGE_SIZE,
    LIMIT_MESSAGES,
    LIMIT_FLOOD,
    LIMIT_ROOMS,
    LIMIT_GUESSES,
    LIMIT_ADDRESS_WORLDS,
    LIMIT_ADDRESS_GAMES,
    LIMIT_ADDRESS_CHARACTERS,
    LIMIT_OUTPUT,
    LIMIT_PING,
    LIMIT_COUNT,
};

/* "sockets", "address_sockets" and so on: for metrics. */
extern const char *const limit_names[LIMIT_COUNT];

/* Transports may read `settings`, and add to `reached` for limits that they enforce. */
struct limits {
    const struct limit_settings *settings;
    int64_t sockets, handshakes;  /* open now */
    int64_t reached[LIMIT_COUNT]; /* times since the start */
    struct visitors *visitors;
};

/* One admitted socket's or handshake's share of the limits. The transport embeds it. */
struct pass {
    struct visitor *visitor;
    int64_t messages_us, flood_us;
};

/* Borrows `settings`. */
struct limits *limits_new(const struct limit_settings *settings);
/* Every pass must have been given back. */
void limits_free(struct limits *limits);

/* A player's socket: LIMIT_SOCKETS, LIMIT_ADDRESS_SOCKETS, or LIMIT_NONE and a pass to release. */
enum limit limits_admit(struct limits *limits, struct pass *pass, struct ip client, int64_t now_us);
void limits_release(struct limits *limits, struct pass *pass);

/*
 * Counts a connection that is not yet a player's socket. If true, call limits_end_handshake later.
 */
bool limits_begin_handshake(struct limits *limits, struct pass *pass, struct ip peer,
                            int64_t now_us);
void limits_end_handshake(struct limits *limits, struct pass *pass);

/* LIMIT_NONE: take the message. LIMIT_MESSAGES: refuse it. LIMIT_FLOOD: close the socket. */
enum limit limits_message(struct limits *limits, struct pass *pass, int64_t now_us);

/* For struct transport's `allow`, `guessed_wrong`, `allowance` and `over_limit`. */
bool limits_allow(struct limits *limits, struct pass *pass, enum attempt attempt, int64_t now_us);
void limits_guessed_wrong(struct limits *limits, struct pass *pass, int64_t now_us);
struct allowance limits_allowance(const struct limits *limits, const struct pass *pass);
void limits_over_limit(struct limits *limits, enum holding holding);
