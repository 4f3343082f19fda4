/*
 * The client's end of a WebSocket, or of one HTTP POST. It does as little as it can, since the load
 * may share its cores with what it measures. Any trouble ends the process, with the reason.
 */
#pragma once

#include "common/buf.h"

#include <event2/event.h>
#include <netinet/in.h>
#include <stdbool.h>

struct server {
    char host[300]; /* HOST:PORT */
    struct sockaddr_storage address;
    socklen_t address_length;
};

/* Set the callbacks, and zero the rest. */
struct wire {
    void (*on_open)(struct wire *wire);
    /* A WebSocket's message, or the body that answers a POST. It is borrowed. */
    void (*on_message)(struct wire *wire, const char *bytes, size_t length);

    enum { WIRE_CLOSED, WIRE_POSTING, WIRE_UPGRADING, WIRE_OPEN } state;
    int fd;
    struct event *event;
    struct buf request; /* until the connection is made */
    struct buf unread;  /* the start of a response or a frame */
};

/* Blocks while a name is looked up. */
void server_find(struct server *server, const char *host_and_port);

void wire_open(struct wire *wire, struct event_base *base, const struct server *server,
               const char *path);
/* The wire is closed again by the time that on_message has the answer. */
void wire_post(struct wire *wire, struct event_base *base, const struct server *server,
               const char *path, const char *json);

void wire_send(struct wire *wire, bool is_binary, const char *bytes, size_t length);
