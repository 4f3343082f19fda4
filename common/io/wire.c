#include "common/io/wire.h"

#include "common/mem.h"

#include <errno.h>
#include <event2/dns.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { READ_SIZE = 65536, KEPT_CAPACITY = 1 << 20 };

/* It outlives a wire that is closed while the resolver still holds it. */
struct lookup {
    struct wire *wire;
    unsigned pick;
};

struct wire {
    struct loop *loop;
    const struct wire_handler *handler;
    void *context;
    struct lookup *lookup;
    int fd;
    struct event *readable, *writable;
    struct buf input, output;
    size_t written; /* of `output` */
    struct chore flush;
    const char *failure;
    bool blocked; /* connecting, or the kernel's buffer is full */
    bool reading, closed;
};

void wire_close(struct wire *wire)
{
    wire->closed = true;
    if (wire->reading)
        return;
    if (wire->lookup)
        wire->lookup->wire = NULL;
    if (wire->fd >= 0) {
        event_free(wire->readable);
        event_free(wire->writable);
        close(wire->fd);
    }
    loop_cancel(wire->loop, &wire->flush);
    buf_free(&wire->input);
    buf_free(&wire->output);
    free(wire);
}

void wire_fail(struct wire *wire, const char *why)
{
    if (!wire->failure)
        wire->failure = why;
    loop_plan(wire->loop, &wire->flush);
}

static void empty(struct buf *buf)
{
    buf->length = 0;
    if (buf->capacity > KEPT_CAPACITY)
        buf_free(buf);
}

static void write_some(struct wire *wire)
{
    struct buf *output = &wire->output;
    ssize_t sent =
        send(wire->fd, output->data + wire->written, output->length - wire->written, MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) {
        wire->failure = strerror(errno);
        return;
    }
    wire->written += sent > 0 ? sent : 0;
    wire->blocked = wire->written < output->length;
    if (wire->blocked)
        event_add(wire->writable, NULL);
    if (2 * wire->written >= output->length) {
        buf_consume(output, wire->written);
        wire->written = 0;
    }
    if (!output->length)
        empty(output);
}

static void flush(void *context)
{
    struct wire *wire = context;
    if (!wire->failure && !wire->blocked && wire->output.length)
        write_some(wire);
    if (wire->failure) {
        loop_again(wire->loop);
        wire->handler->on_close(wire->context, wire->failure);
        wire_close(wire);
    }
}

struct buf *wire_output(struct wire *wire)
{
    if (wire->output.length - wire->written > WIRE_BACKLOG_MAX)
        wire_fail(wire, "the other end has stopped reading");
    loop_plan(wire->loop, &wire->flush);
    return &wire->output;
}

static void on_writable(evutil_socket_t fd, short what, void *context)
{
    struct wire *wire = context;
    wire->blocked = false;
    loop_plan(wire->loop, &wire->flush);
}

static void hand_over(struct wire *wire, const char *bytes, size_t length)
{
    if (!wire->input.length) {
        size_t used = wire->handler->on_data(wire->context, bytes, length);
        buf_add(&wire->input, bytes + used, length - used);
        return;
    }
    buf_add(&wire->input, bytes, length);
    buf_consume(&wire->input,
                wire->handler->on_data(wire->context, wire->input.data, wire->input.length));
    if (!wire->input.length)
        empty(&wire->input);
}

static void on_readable(evutil_socket_t fd, short what, void *context)
{
    struct wire *wire = context;
    char bytes[READ_SIZE];
    ssize_t length = wire->failure ? 0 : recv(fd, bytes, sizeof bytes, 0);
    if (length < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (length <= 0) {
        wire_fail(wire, length ? strerror(errno) : "closed by the other end");
        return;
    }
    wire->reading = true;
    hand_over(wire, bytes, length);
    wire->reading = false;
    if (wire->closed)
        wire_close(wire);
}

static void use_socket(struct wire *wire, int fd)
{
    wire->fd = fd;
    wire->readable = event_new(loop_base(wire->loop), fd, EV_READ | EV_PERSIST, on_readable, wire);
    wire->writable = event_new(loop_base(wire->loop), fd, EV_WRITE, on_writable, wire);
    event_add(wire->readable, NULL);
}

static struct wire *wire_new(struct loop *loop, const struct wire_handler *handler, void *context)
{
    struct wire *wire = xcalloc(1, sizeof *wire);
    *wire =
        (struct wire){loop, handler, context, .fd = -1, .flush = {.fn = flush, .context = wire}};
    return wire;
}

struct wire *wire_adopt(struct loop *loop, int fd, const struct wire_handler *handler,
                        void *context)
{
    struct wire *wire = wire_new(loop, handler, context);
    use_socket(wire, fd);
    return wire;
}

static void dial(struct wire *wire, const struct evutil_addrinfo *first, unsigned pick)
{
    unsigned count = 1;
    for (const struct evutil_addrinfo *each = first; each->ai_next; each = each->ai_next)
        count++;
    for (pick %= count; pick && first->ai_next; pick--)
        first = first->ai_next;

    int fd = socket(first->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0 || (connect(fd, first->ai_addr, first->ai_addrlen) != 0 && errno != EINPROGRESS))
        wire_fail(wire, strerror(errno));
    if (fd < 0)
        return;
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    use_socket(wire, fd);
    event_add(wire->writable, NULL);
}

static void on_looked_up(int error, struct evutil_addrinfo *found, void *context)
{
    struct lookup *lookup = context;
    if (lookup->wire) {
        lookup->wire->lookup = NULL;
        if (found)
            dial(lookup->wire, found, lookup->pick);
        else
            wire_fail(lookup->wire, "its name is not known");
    }
    if (found)
        evutil_freeaddrinfo(found);
    free(lookup);
}

struct wire *wire_connect(struct loop *loop, const struct address *address, unsigned pick,
                          const struct wire_handler *handler, void *context)
{
    struct wire *wire = wire_new(loop, handler, context);
    char service[8];
    snprintf(service, sizeof service, "%d", address->port);
    wire->blocked = true;
    wire->lookup = xcalloc(1, sizeof *wire->lookup);
    *wire->lookup = (struct lookup){wire, pick};
    struct evutil_addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_protocol = IPPROTO_TCP};
    evdns_getaddrinfo(loop_dns(loop), address->host, service, &hints, on_looked_up, wire->lookup);
    return wire;
}

int wire_fd(const struct wire *wire)
{
    return wire->fd;
}
