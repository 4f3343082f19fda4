#include "common/io/port.h"

#include "common/io/program.h"
#include "common/mem.h"

#include <errno.h>
#include <event2/listener.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>

enum { PAUSE_MS = 100 };

struct port {
    struct port_spec spec;
    struct evconnlistener *listener;
    struct event *resume;
};

static void on_accept(struct evconnlistener *listener, evutil_socket_t fd, struct sockaddr *peer,
                      int length, void *context)
{
    struct port *port = context;
    port->spec.on_accept(port->spec.context, fd, peer);
}

/* The port stays readable while accept() fails, so trying again at once would spin. */
static void on_error(struct evconnlistener *listener, void *context)
{
    struct port *port = context;
    struct timeval pause = timeval_of_ms(PAUSE_MS);
    if (port->spec.on_error)
        port->spec.on_error(port->spec.context, errno);
    evconnlistener_disable(listener);
    evtimer_add(port->resume, &pause);
}

static void on_resume(evutil_socket_t unused, short what, void *context)
{
    struct port *port = context;
    evconnlistener_enable(port->listener);
}

__attribute__((noreturn)) static void fail(const struct port_spec *spec, const char *why)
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

static void bind_port(struct loop *loop, struct port *port)
{
    const struct port_spec *spec = &port->spec;
    if (!spec->address->host[0])
        program_fail("%s must be HOST:PORT, such as 127.0.0.1:8080", spec->setting);

    char service[8];
    snprintf(service, sizeof service, "%d", spec->address->port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found;
    if (getaddrinfo(spec->address->host, service, &hints, &found) != 0)
        fail(spec, "the name is not known. Check its spelling");
    port->listener =
        evconnlistener_new_bind(loop_base(loop), on_accept, port,
                                LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE,
                                SOMAXCONN, found->ai_addr, (int)found->ai_addrlen);
    if (!port->listener)
        fail(spec, advice(errno));
    freeaddrinfo(found);
}

bool socket_address(int fd, struct address *address)
{
    struct sockaddr_storage bound;
    socklen_t length = sizeof bound;
    char service[8];
    if (getsockname(fd, (struct sockaddr *)&bound, &length) != 0 ||
        getnameinfo((struct sockaddr *)&bound, length, address->host, sizeof address->host, service,
                    sizeof service, NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return false;
    address->port = (int)strtol(service, NULL, 10);
    return true;
}

struct port *port_open(struct loop *loop, struct port_spec spec)
{
    struct port *port = xcalloc(1, sizeof *port);
    port->spec = spec;
    port->resume = evtimer_new(loop_base(loop), on_resume, port);
    bind_port(loop, port);
    evconnlistener_set_error_cb(port->listener, on_error);
    setsockopt(port_fd(port), IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)); /* inherited */

    struct address bound = *spec.address;
    struct buf text = {0};
    socket_address(port_fd(port), &bound);
    address_write(&text, &bound);
    log_event(LOG_INFO, "listening", "address", buf_text(&text), "door", spec.door);
    buf_free(&text);
    return port;
}

void port_free(struct port *port)
{
    evconnlistener_free(port->listener);
    event_free(port->resume);
    free(port);
}

int port_fd(const struct port *port)
{
    return evconnlistener_get_fd(port->listener);
}
