#include "gateway/listener.h"

#include "common/io/program.h"
#include "common/mem.h"

#include <errno.h>
#include <event2/listener.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    RESERVED_FILES = 256, /* for links, Redis and files; as many again are for HTTP requests */
    PAUSE_MS = 100,
    WARN_EVERY_MS = 10000,
    UNSENT_BYTES = 32768,
};

struct listener {
    struct gateway *gateway;
    struct listener_spec spec;
    struct evconnlistener *port;
    struct event *resume;
    int64_t first_reserved_fd;
    int64_t quiet_until_ms;
};

static int64_t file_limit(void)
{
    struct rlimit files;
    return getrlimit(RLIMIT_NOFILE, &files) == 0 ? (int64_t)files.rlim_cur : 1024;
}

static int64_t reserve(void)
{
    return file_limit() / 8 < RESERVED_FILES ? file_limit() / 8 : RESERVED_FILES;
}

int64_t listener_capacity(void)
{
    return file_limit() - 2 * reserve();
}

void listener_turn_away(int fd, const char *text)
{
    /* Closing with input unread would reset the connection, and the text could be lost. */
    char unread[4096];
    recv(fd, unread, sizeof unread, 0);
    send(fd, text, strlen(text), MSG_NOSIGNAL);
    close(fd);
}

static void note_shortage(struct listener *listener, int error)
{
    listener->gateway->limits->reached[LIMIT_DESCRIPTORS]++;
    if (clock_ms() < listener->quiet_until_ms)
        return;
    listener->quiet_until_ms = clock_ms() + WARN_EVERY_MS;
    log_event(LOG_WARN, "accept_failed", "door", listener->spec.door, "error", strerror(error));
}

static void on_accept(struct evconnlistener *port, evutil_socket_t fd, struct sockaddr *address,
                      int length, void *context)
{
    struct listener *listener = context;
    /* The kernel gives out the lowest free number, so a high one means that few are left. */
    if (fd >= listener->first_reserved_fd) {
        note_shortage(listener, EMFILE);
        listener_turn_away(fd, listener->spec.busy);
        return;
    }
    listener->spec.on_accept(listener->spec.context, fd, ip_of_socket(address));
}

/* The port stays readable while accept() fails, so trying again at once would spin. */
static void on_error(struct evconnlistener *port, void *context)
{
    struct listener *listener = context;
    struct timeval pause = timeval_of_ms(PAUSE_MS);
    note_shortage(listener, errno);
    evconnlistener_disable(port);
    evtimer_add(listener->resume, &pause);
}

static void on_resume(evutil_socket_t unused, short what, void *context)
{
    struct listener *listener = context;
    evconnlistener_enable(listener->port);
}

__attribute__((noreturn)) static void fail(const struct listener_spec *spec, const char *why)
{
    struct buf address = {0};
    address_write(&address, spec->address);
    program_fail("cannot listen on %s: %s, or set %s to another address", buf_text(&address), why,
                 spec->setting);
}

static const char *advice(int error)
{
    switch (error) {
    case EADDRINUSE:
        return "the port is already in use. Stop the program that holds it";
    case EACCES:
        return "permission denied. Grant CAP_NET_BIND_SERVICE for a port below 1024";
    case EADDRNOTAVAIL:
        return "that address is not this machine's. Use 0.0.0.0 for all that are";
    default:
        return strerror(error);
    }
}

static void bind_port(struct listener *listener)
{
    const struct listener_spec *spec = &listener->spec;
    if (!spec->address->host[0])
        program_fail("%s must be HOST:PORT, such as 127.0.0.1:8080", spec->setting);

    char service[8];
    snprintf(service, sizeof service, "%d", spec->address->port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found;
    if (getaddrinfo(spec->address->host, service, &hints, &found) != 0)
        fail(spec, "the name is not known. Check its spelling");
    listener->port =
        evconnlistener_new_bind(loop_base(listener->gateway->loop), on_accept, listener,
                                LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE,
                                SOMAXCONN, found->ai_addr, (int)found->ai_addrlen);
    if (!listener->port)
        fail(spec, advice(errno));
    freeaddrinfo(found);
}

static void log_listening(const struct listener *listener, int fd)
{
    struct sockaddr_storage bound;
    socklen_t length = sizeof bound;
    struct address address = *listener->spec.address;
    char service[8];
    if (getsockname(fd, (struct sockaddr *)&bound, &length) == 0 &&
        getnameinfo((struct sockaddr *)&bound, length, address.host, sizeof address.host, service,
                    sizeof service, NI_NUMERICHOST | NI_NUMERICSERV) == 0)
        address.port = (int)strtol(service, NULL, 10);

    struct buf text = {0};
    address_write(&text, &address);
    log_event(LOG_INFO, "listening", "address", buf_text(&text), "door", listener->spec.door);
    buf_free(&text);
}

struct listener *listener_open(struct gateway *gateway, struct listener_spec spec)
{
    struct listener *listener = xcalloc(1, sizeof *listener);
    listener->gateway = gateway;
    listener->spec = spec;
    listener->first_reserved_fd = file_limit() - reserve();
    listener->resume = evtimer_new(loop_base(gateway->loop), on_resume, listener);
    bind_port(listener);
    evconnlistener_set_error_cb(listener->port, on_error);

    /* Accepted sockets inherit both. The second keeps a slow reader's backlog out of the kernel,
     * where it would grow to megabytes and no stale view could be dropped from it. */
    int fd = evconnlistener_get_fd(listener->port);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_BYTES}, sizeof(int));
    log_listening(listener, fd);
    return listener;
}

void listener_free(struct listener *listener)
{
    evconnlistener_free(listener->port);
    event_free(listener->resume);
    free(listener);
}
