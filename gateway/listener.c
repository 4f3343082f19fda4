#include "gateway/listener.h"

#include "common/io/log.h"
#include "common/io/port.h"
#include "common/mem.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    RESERVED_FILES = 256, /* for links, Redis and files; as many again are for HTTP requests */
    WARN_EVERY_MS = 10000,
    UNSENT_BYTES = 32768,
};

struct listener {
    struct gateway *gateway;
    struct listener_spec spec;
    struct port *port;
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

static void note_shortage(void *context, int error)
{
    struct listener *listener = context;
    listener->gateway->limits->reached[LIMIT_DESCRIPTORS]++;
    if (clock_ms() < listener->quiet_until_ms)
        return;
    listener->quiet_until_ms = clock_ms() + WARN_EVERY_MS;
    log_event(LOG_WARN, "accept_failed", "door", listener->spec.door, "error", strerror(error));
}

static void on_accept(void *context, int fd, const struct sockaddr *address)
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

struct listener *listener_open(struct gateway *gateway, struct listener_spec spec)
{
    struct listener *listener = xcalloc(1, sizeof *listener);
    listener->gateway = gateway;
    listener->spec = spec;
    listener->first_reserved_fd = file_limit() - reserve();
    listener->port =
        port_open(gateway->loop, (struct port_spec){spec.door, spec.setting, spec.address,
                                                    on_accept, note_shortage, listener});

    /* Accepted sockets inherit this. It keeps a slow reader's backlog out of the kernel, where it
     * would grow to megabytes and no stale view could be dropped from it. */
    setsockopt(port_fd(listener->port), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_BYTES},
               sizeof(int));
    return listener;
}

void listener_free(struct listener *listener)
{
    port_free(listener->port);
    free(listener);
}
