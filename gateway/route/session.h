/*
 * One client's way into the cluster, whichever transport it came through. A transport (WebSocket,
 * telnet) hands over the client's JSON messages and gets the server's back. Finding the room,
 * failover, retries and `ping` all happen behind this interface.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    SESSION_QUEUE_BYTES = 256 << 10, /* commands waiting their turn; one more is `rate_limited` */
    SESSION_NESTING_MAX = 8,         /* deeper JSON is `bad_message` */
};

struct router;
struct session;

enum attempt {
    ATTEMPT_CREATE, /* create or quick: it may make a room */
    ATTEMPT_ENTER,  /* join, resume or watch: it may be a guess at a code */
};

/* No callback may call back into the session. To close a client, do so after the callback. */
struct transport {
    /* `json` is borrowed. A view may be dropped unsent if a later view is sent. */
    void (*send)(void *client, const char *json, size_t length, bool is_view);
    /* This gateway cannot reach the room, though another may: close the socket (1013). */
    void (*cut_off)(void *client);
    /* False refuses the attempt as `rate_limited`. */
    bool (*allow)(void *client, enum attempt attempt);
    /* The client gave a wrong code, token or password. */
    void (*guessed_wrong)(void *client);
};

/* The transport owns the session until session_close. `transport` and `client` are borrowed. */
struct session *session_open(struct router *router, const struct transport *transport,
                             void *client);

/* One message from the client. It need not be valid, or end with a NUL. */
void session_receive(struct session *session, const char *text, size_t length);

/* Answers a message with an error that carries its `seq`, and does nothing else with it. */
void session_refuse(struct session *session, const char *text, size_t length, const char *code);

/* `by_player`: the client went, so its seat is away and its clock runs. Otherwise the gateway is
 * sending it elsewhere (1012, 1013), and the room waits for it. */
void session_close(struct session *session, bool by_player);
