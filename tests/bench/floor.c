/*
 * The floor: the gateway's socket layer with nothing behind it. It pairs sockets by the code that
 * they name, and answers each later frame by sending both the same view-sized frame.
 */
#include "common/io/program.h"
#include "common/map.h"
#include "common/mem.h"
#include "gateway/web/web.h"

#include <stdio.h>

struct sessions {
    struct map waiting;
    struct buf view;
};

struct session {
    struct sessions *sessions;
    const struct transport *transport;
    void *client;
    struct map_node node;
    enum { NEW, WAITING, PAIRED } state;
    struct session *other;
};

struct session *session_open(struct sessions *sessions, const struct transport *transport,
                             void *client)
{
    struct session *session = xcalloc(1, sizeof *session);
    *session = (struct session){.sessions = sessions, .transport = transport, .client = client};
    return session;
}

static void send_view(struct session *session)
{
    const struct buf *view = &session->sessions->view;
    session->transport->send(session->client, view->data, view->length, true);
}

/* The first message is "PAIR VIEW_BYTES". */
static void enter(struct session *session, const char *text, size_t length)
{
    struct sessions *sessions = session->sessions;
    char *line = xmemdup(text, length), *rest;
    uint64_t pair = strtoull(line, &rest, 10);
    sessions->view.length = 0;
    buf_printf(&sessions->view, "%*s", (int)(strtoul(rest, NULL, 10) % 4096), "");
    free(line);

    struct map_node *node = map_get(&sessions->waiting, pair);
    if (node) {
        map_remove(&sessions->waiting, node);
        session->other = CONTAINER_OF(node, struct session, node);
        session->other->other = session;
        session->other->state = session->state = PAIRED;
    } else {
        map_put(&sessions->waiting, &session->node, pair);
        session->state = WAITING;
    }
}

void session_receive(struct session *session, const char *text, size_t length)
{
    if (session->state == NEW)
        enter(session, text, length);
    if (session->other) {
        send_view(session->other);
        send_view(session);
    }
}

void session_refuse(struct session *session, const char *text, size_t length, const char *code)
{
    session->transport->send(session->client, code, strlen(code), false);
}

void session_close(struct session *session, bool by_player)
{
    if (session->state == WAITING)
        map_remove(&session->sessions->waiting, &session->node);
    if (session->other)
        session->other->other = NULL;
    free(session);
}

static bool is_ready(const void *unused)
{
    return true;
}

static void on_signal(void *loop)
{
    loop_stop(loop);
}

int main(int argc, char **argv)
{
    static struct program program;
    static struct sessions sessions;
    struct gateway gateway = {.sessions = &sessions};
    const struct program_spec spec = {
        .name = "parlor-floor",
        .role = "gateway",
        .usage = "The gateway's socket layer alone, for the benchmark.",
        .settings = gateway_settings,
        .values = &gateway.settings,
    };
    program_start(&program, &spec, argc, argv);
    gateway.loop = loop_new();
    loop_on_stop(gateway.loop, on_signal, gateway.loop);
    gateway.limits = limits_new(&gateway.settings.limits);
    struct web *web = web_new(&gateway);
    web_listen(web, is_ready, NULL);

    loop_run(gateway.loop);

    web_free(web);
    buf_free(&sessions.view);
    limits_free(gateway.limits);
    loop_free(gateway.loop);
    return 0;
}
