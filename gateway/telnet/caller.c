#include "gateway/telnet/caller.h"

#include "common/mem.h"
#include "gateway/listener.h"
#include "gateway/telnet/console.h"
#include "gateway/telnet/proxy.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>

enum {
    READ_BYTES = PROXY_HEADER_MAX,
    TYPED_AHEAD_BYTES = 16384, /* with this much waiting, the socket is not read */
    PACE_MS = 100,             /* how long a caller who is over the rate limit waits */
    NAME_LIMIT_MS = 120000,
    CLOSE_LIMIT_MS = 5000,
};

struct caller {
    struct callers *callers;
    LIST_ENTRY(caller) all, stirred;
    struct bufferevent *socket;
    struct event *timer;
    struct ip ip;
    struct pass pass; /* a handshake's, or held for as long as the session */
    struct session *session;
    struct console console;

    enum { ARRIVED, AWAITING_HEADER, TALKING, CLOSING } stage;
    int64_t deadline_ms; /* to finish this stage, or to get into a world; 0 for none */
    int64_t paced_until_ms, next_ping_ms;
    bool is_stirred;
    bool at_end; /* the client has sent all that it will */
    bool gone;   /* and nothing can be written to it */
};

static struct gateway *gateway_of(const struct caller *caller)
{
    return caller->callers->gateway;
}

static void stir(struct caller *caller)
{
    if (!caller->is_stirred)
        LIST_INSERT_HEAD(&caller->callers->stirred, caller, stirred);
    caller->is_stirred = true;
    loop_again(gateway_of(caller)->loop);
}

static void door_send(void *client, const char *json, size_t length, bool is_view)
{
    struct caller *caller = client;
    gateway_of(caller)->traffic.messages_out++;
    console_receive(&caller->console, json, length);
    stir(caller);
}

static void door_cut_off(void *client)
{
    struct caller *caller = client;
    console_end(&caller->console, "This server cannot reach the world. Please connect again.");
    stir(caller);
}

static bool door_allow(void *client, enum attempt attempt)
{
    struct caller *caller = client;
    return limits_allow(gateway_of(caller)->limits, &caller->pass, attempt, clock_us());
}

static void door_guessed_wrong(void *client)
{
    struct caller *caller = client;
    limits_guessed_wrong(gateway_of(caller)->limits, &caller->pass, clock_us());
}

static const struct door telnet_door = {
    .send = door_send,
    .cut_off = door_cut_off,
    .allow = door_allow,
    .guessed_wrong = door_guessed_wrong,
};

/* Gives back what the stage holds. A telnet client cannot resume, so no room waits for it. */
static void begin_closing(struct caller *caller)
{
    struct limits *limits = gateway_of(caller)->limits;
    if (caller->stage == AWAITING_HEADER)
        limits_end_handshake(limits, &caller->pass);
    if (caller->stage == TALKING) {
        session_close(caller->session, true);
        limits_release(limits, &caller->pass);
    }
    caller->stage = CLOSING;
    caller->deadline_ms = clock_ms() + CLOSE_LIMIT_MS;
}

static void destroy(struct caller *caller)
{
    begin_closing(caller);
    LIST_REMOVE(caller, all);
    if (caller->is_stirred)
        LIST_REMOVE(caller, stirred);
    console_close(&caller->console);
    /* Closing with input unread would reset the connection, and the last words could be lost. */
    char unread[READ_BYTES];
    recv(bufferevent_getfd(caller->socket), unread, sizeof unread, 0);
    bufferevent_free(caller->socket);
    event_free(caller->timer);
    free(caller);
}

/* The greeting that console_open wrote is still unsent, and stays so. */
static void turn_away(struct caller *caller, const char *reason)
{
    caller->console.terminal.out.length = 0;
    console_end(&caller->console, reason);
    begin_closing(caller);
}

static void admit(struct caller *caller)
{
    struct gateway *gateway = gateway_of(caller);
    enum limit limit = limits_admit(gateway->limits, &caller->pass, caller->ip, clock_us());
    if (limit != LIMIT_NONE) {
        turn_away(caller, limit == LIMIT_SOCKETS ? "The server is full. Try again later."
                                                 : "Too many connections from your address.");
        return;
    }
    gateway->traffic.connections++;
    caller->session = session_open(gateway->router, &telnet_door, caller);
    caller->stage = TALKING;
    caller->deadline_ms = 0;
}

static void read_header(struct caller *caller)
{
    struct evbuffer *input = bufferevent_get_input(caller->socket);
    int length =
        proxy_header_parse(evbuffer_pullup(input, -1), evbuffer_get_length(input), &caller->ip);
    if (length == PROXY_BAD || (length == PROXY_INCOMPLETE && caller->at_end)) {
        turn_away(caller, "Expected a PROXY protocol header.");
    } else if (length != PROXY_INCOMPLETE) {
        evbuffer_drain(input, length);
        limits_end_handshake(gateway_of(caller)->limits, &caller->pass);
        caller->stage = ARRIVED;
        admit(caller);
    }
}

/* A caller who is too fast is made to wait, and not refused, so a long paste loses no line. */
static bool afford_message(struct caller *caller)
{
    if (clock_ms() < caller->paced_until_ms)
        return false;
    if (limits_message(gateway_of(caller)->limits, &caller->pass, clock_us()) == LIMIT_NONE)
        return true;
    caller->paced_until_ms = clock_ms() + PACE_MS;
    return false;
}

/* Bytes that finish no line count as a message too, or they would cost the sender nothing. */
static void read_typing(struct caller *caller)
{
    struct terminal *terminal = &caller->console.terminal;
    struct evbuffer *input = bufferevent_get_input(caller->socket);
    size_t length = evbuffer_get_length(input), waiting = terminal->keyboard.lines.length;
    if (length && waiting < TYPED_AHEAD_BYTES && clock_ms() >= caller->paced_until_ms) {
        terminal_receive(terminal, (const char *)evbuffer_pullup(input, -1), length);
        evbuffer_drain(input, length);
        if (terminal->keyboard.lines.length == waiting)
            afford_message(caller);
    }
    if (caller->gone)
        terminal->keyboard.lines.length = 0;
    if (caller->gone || (caller->at_end && !evbuffer_get_length(input)))
        console_hang_up(&caller->console);
}

static void talk(struct caller *caller)
{
    struct console *console = &caller->console;
    struct buf message = {0};
    read_typing(caller);
    bool takes_line = console_has_line(console) && afford_message(caller);
    if (console_step(console, takes_line, &message)) {
        gateway_of(caller)->traffic.messages_in++;
        session_receive(caller->session, message.data, message.length);
    }
    buf_free(&message);
    if (takes_line)
        stir(caller); /* there may be another, or room to read more */

    if (console->phase == CONSOLE_ENDED)
        begin_closing(caller);
    else if (console->phase == CONSOLE_INSIDE && !caller->gone)
        caller->deadline_ms = 0;
    else if (!caller->deadline_ms)
        caller->deadline_ms = clock_ms() + (console->hung_up ? CLOSE_LIMIT_MS : NAME_LIMIT_MS);
}

static void flush(struct caller *caller)
{
    struct gateway *gateway = gateway_of(caller);
    struct buf *out = &caller->console.terminal.out;
    struct evbuffer *output = bufferevent_get_output(caller->socket);
    if (!caller->gone && out->length)
        evbuffer_add(output, out->data, out->length);
    buf_free(out);
    if (!caller->gone &&
        (int64_t)evbuffer_get_length(output) > gateway->settings.limits.output_bytes) {
        gateway->limits->reached[LIMIT_OUTPUT]++;
        caller->gone = true;
        stir(caller);
    }
}

static void set_timer(struct caller *caller)
{
    int64_t now_ms = clock_ms(), at_ms = caller->next_ping_ms;
    if (caller->deadline_ms && caller->deadline_ms < at_ms)
        at_ms = caller->deadline_ms;
    if (caller->paced_until_ms && caller->paced_until_ms < at_ms)
        at_ms = caller->paced_until_ms;
    struct timeval wait = timeval_of_ms(at_ms > now_ms ? at_ms - now_ms : 0);
    evtimer_add(caller->timer, &wait);
}

static void attend(struct caller *caller)
{
    if (caller->stage == AWAITING_HEADER)
        read_header(caller);
    if (caller->stage == TALKING)
        talk(caller);
    if (caller->stage != AWAITING_HEADER)
        flush(caller);

    /* What is not read stays with the sender, which is how a flooder is held back. */
    struct evbuffer *input = bufferevent_get_input(caller->socket);
    if (caller->stage == CLOSING)
        evbuffer_drain(input, evbuffer_get_length(input));
    if (caller->at_end || evbuffer_get_length(input) >= READ_BYTES)
        bufferevent_disable(caller->socket, EV_READ);
    else
        bufferevent_enable(caller->socket, EV_READ);

    if (caller->stage == CLOSING &&
        (caller->gone || !evbuffer_get_length(bufferevent_get_output(caller->socket))))
        destroy(caller);
    else
        set_timer(caller);
}

void callers_attend(struct callers *callers)
{
    for (struct caller *caller; (caller = LIST_FIRST(&callers->stirred));) {
        LIST_REMOVE(caller, stirred);
        caller->is_stirred = false;
        attend(caller);
    }
}

static void on_deadline(struct caller *caller)
{
    if (caller->stage == TALKING) {
        console_end(&caller->console, "You took too long to log in.");
        return;
    }
    gateway_of(caller)->limits->reached[LIMIT_HANDSHAKE_TIME] += caller->stage == AWAITING_HEADER;
    begin_closing(caller);
    caller->gone = true;
}

static void on_timer(evutil_socket_t unused, short what, void *context)
{
    struct caller *caller = context;
    int64_t now_ms = clock_ms();
    if (now_ms >= caller->paced_until_ms)
        caller->paced_until_ms = 0;
    if (caller->deadline_ms && now_ms >= caller->deadline_ms)
        on_deadline(caller);
    if (now_ms >= caller->next_ping_ms) {
        terminal_keep_alive(&caller->console.terminal);
        caller->next_ping_ms = now_ms + gateway_of(caller)->settings.ping_ms;
    }
    stir(caller);
}

static void on_readable(struct bufferevent *socket, void *context)
{
    stir(context);
}

static void on_written(struct bufferevent *socket, void *context)
{
    struct caller *caller = context;
    if (caller->stage == CLOSING)
        stir(caller);
}

static void on_socket_event(struct bufferevent *socket, short what, void *context)
{
    struct caller *caller = context;
    caller->at_end = true;
    caller->gone |= what != (BEV_EVENT_READING | BEV_EVENT_EOF);
    stir(caller);
}

/* Telnet has no ping that a client must answer, so TCP finds the one that has vanished. */
static void watch_for_silence(int fd, int64_t ping_ms)
{
    int seconds = (int)((ping_ms + 999) / 1000);
    setsockopt(fd, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
    setsockopt(fd, IPPROTO_TCP, TCP_KEEPIDLE, &seconds, sizeof seconds);
    setsockopt(fd, IPPROTO_TCP, TCP_KEEPINTVL, &seconds, sizeof seconds);
    setsockopt(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){4000 * seconds}, sizeof(int));
}

void callers_accept(struct callers *callers, int fd, struct ip peer)
{
    struct gateway *gateway = callers->gateway;
    const struct gateway_settings *settings = &gateway->settings;
    bool proxied = settings->telnet_proxy && networks_contain(&settings->limits.proxies, peer);
    struct pass pass = {0};
    if (proxied && !limits_begin_handshake(gateway->limits, &pass, peer, clock_us())) {
        listener_turn_away(fd, "The server is busy. Try again later.\r\n");
        return;
    }

    struct caller *caller = xcalloc(1, sizeof *caller);
    *caller = (struct caller){
        .callers = callers,
        .socket = bufferevent_socket_new(loop_base(gateway->loop), fd, BEV_OPT_CLOSE_ON_FREE),
        .timer = evtimer_new(loop_base(gateway->loop), on_timer, caller),
        .ip = peer,
        .pass = pass,
        .stage = proxied ? AWAITING_HEADER : ARRIVED,
        .deadline_ms = clock_ms() + settings->limits.handshake_ms,
        .next_ping_ms = clock_ms() + settings->ping_ms,
    };
    LIST_INSERT_HEAD(&callers->all, caller, all);
    watch_for_silence(fd, settings->ping_ms);
    bufferevent_setcb(caller->socket, on_readable, on_written, on_socket_event, caller);
    console_open(&caller->console);
    if (!proxied)
        admit(caller);
    stir(caller);
}

void callers_send_away(struct callers *callers, const char *reason)
{
    struct caller *caller;
    LIST_FOREACH (caller, &callers->all, all) {
        if (caller->stage == AWAITING_HEADER)
            turn_away(caller, reason);
        console_end(&caller->console, reason);
        stir(caller);
    }
}

void callers_close_now(struct callers *callers)
{
    for (struct caller *caller = LIST_FIRST(&callers->all), *next; caller; caller = next) {
        next = LIST_NEXT(caller, all);
        destroy(caller);
    }
}
