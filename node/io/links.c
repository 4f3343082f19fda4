#include "node/io/links.h"

#include "common/io/conn.h"
#include "common/io/listener.h"
#include "common/mem.h"

#include <stdlib.h>

struct caller {
    struct links *links;
    struct conn *conn;
    struct host_link *link; /* NULL for a stranger */
    int64_t since_ms;
    TAILQ_ENTRY(caller) next;
};

TAILQ_HEAD(callers, caller);

struct links {
    struct loop *loop;
    struct listener *listener;
    struct host *host;
    struct callers strangers, known; /* oldest first */
    int stranger_count;
};

static void forget(struct caller *caller)
{
    struct links *links = caller->links;
    TAILQ_REMOVE(caller->link ? &links->known : &links->strangers, caller, next);
    links->stranger_count -= !caller->link;
    free(caller);
}

void links_hang_up(void *unused, void *conn)
{
    struct caller *caller = conn;
    conn_close(caller->conn);
    forget(caller);
}

void links_send(void *unused, void *conn, const char *bytes, size_t length)
{
    buf_add(conn_output(((struct caller *)conn)->conn), bytes, length);
}

static bool greet(struct caller *caller, const struct link_frame *hello)
{
    struct links *links = caller->links;
    caller->link = host_link_open(links->host, caller, hello);
    if (caller->link) {
        TAILQ_REMOVE(&links->strangers, caller, next);
        TAILQ_INSERT_TAIL(&links->known, caller, next);
        links->stranger_count--;
    }
    return caller->link;
}

static size_t on_data(void *context, const char *bytes, size_t length)
{
    struct caller *caller = context;
    struct link_frame frame;
    for (size_t used = 0;;) {
        long size = link_read(bytes + used, length - used,
                              caller->link ? LINK_FRAME_MAX : LINK_HELLO_MAX, &frame);
        if (size == 0)
            return used;
        if (size > 0 && caller->link) {
            host_link_receive(caller->links->host, caller->link, &frame);
        } else if (size < 0 || !greet(caller, &frame)) {
            conn_fail(caller->conn, "a bad frame");
            return length;
        }
        used += size;
    }
}

static void on_close(void *context, const char *why)
{
    struct caller *caller = context;
    if (caller->link)
        host_link_lost(caller->links->host, caller->link);
    forget(caller);
}

static void on_accept(void *context, int fd, const struct sockaddr *peer)
{
    static const struct conn_handler handler = {on_data, on_close};
    struct links *links = context;
    if (links->stranger_count == LINK_STRANGERS_MAX)
        links_hang_up(NULL, TAILQ_FIRST(&links->strangers));

    struct caller *caller = xcalloc(1, sizeof *caller);
    *caller = (struct caller){.links = links, .since_ms = clock_ms()};
    caller->conn = conn_adopt(links->loop, fd, &handler, caller);
    TAILQ_INSERT_TAIL(&links->strangers, caller, next);
    links->stranger_count++;
}

static void hang_up_on(struct callers *callers, int64_t before_ms)
{
    struct caller *caller, *following;
    TAILQ_FOREACH_SAFE (caller, callers, next, following)
        if (caller->since_ms < before_ms)
            links_hang_up(NULL, caller);
}

static void drop_lingerers(void *context)
{
    struct links *links = context;
    hang_up_on(&links->strangers, clock_ms() - LINK_HELLO_MS);
}

struct links *links_open(struct loop *loop, const struct address *address)
{
    struct links *links = xcalloc(1, sizeof *links);
    links->loop = loop;
    TAILQ_INIT(&links->strangers);
    TAILQ_INIT(&links->known);
    links->listener = listener_open(loop, (struct listener_spec){"link", "PARLOR_LISTEN", address,
                                                                 on_accept, .context = links});
    loop_every(loop, 1000, drop_lingerers, links);
    return links;
}

void links_serve(struct links *links, struct host *host)
{
    links->host = host;
}

void links_close(struct links *links)
{
    hang_up_on(&links->strangers, INT64_MAX);
    hang_up_on(&links->known, INT64_MAX);
    listener_free(links->listener);
    free(links);
}

struct address links_address(const struct links *links)
{
    struct address address = {0};
    socket_address(listener_fd(links->listener), &address);
    return address;
}
