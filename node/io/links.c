#include "node/io/links.h"

#include "common/io/conn.h"
#include "common/io/listener.h"
#include "common/mem.h"

#include <stdlib.h>

struct arrival {
    struct links *links;
    struct conn *conn;
    uint64_t link_id; /* 0 for a stranger */
    int64_t since_ms;
    TAILQ_ENTRY(arrival) next;
};

TAILQ_HEAD(arrivals, arrival);

struct links {
    struct loop *loop;
    struct listener *listener;
    struct periodic *sweep;
    struct host *host;
    struct arrivals strangers, known; /* oldest first */
    int stranger_count;
};

static void forget(struct arrival *arrival)
{
    struct links *links = arrival->links;
    TAILQ_REMOVE(arrival->link_id ? &links->known : &links->strangers, arrival, next);
    links->stranger_count -= !arrival->link_id;
    free(arrival);
}

void links_hang_up(void *unused, void *conn)
{
    struct arrival *arrival = conn;
    conn_close(arrival->conn);
    forget(arrival);
}

void links_send(void *unused, void *conn, const char *bytes, size_t length)
{
    buf_add(conn_output(((struct arrival *)conn)->conn), bytes, length);
}

static bool greet(struct arrival *arrival, const struct link_frame *hello)
{
    struct links *links = arrival->links;
    arrival->link_id = host_link_open(links->host, arrival, hello);
    if (arrival->link_id) {
        TAILQ_REMOVE(&links->strangers, arrival, next);
        TAILQ_INSERT_TAIL(&links->known, arrival, next);
        links->stranger_count--;
    }
    return arrival->link_id;
}

static size_t on_data(void *context, const char *bytes, size_t length)
{
    struct arrival *arrival = context;
    struct link_frame frame;
    for (size_t used = 0;;) {
        long size = link_read(bytes + used, length - used,
                              arrival->link_id ? LINK_FRAME_MAX : LINK_HELLO_MAX, &frame);
        if (size == 0)
            return used;
        if (size > 0 && arrival->link_id) {
            host_link_receive(arrival->links->host, arrival->link_id, &frame);
        } else if (size < 0 || !greet(arrival, &frame)) {
            conn_fail(arrival->conn, "a bad frame");
            return length;
        }
        used += size;
    }
}

static void on_close(void *context, const char *why)
{
    struct arrival *arrival = context;
    if (arrival->link_id)
        host_link_lost(arrival->links->host, arrival->link_id);
    forget(arrival);
}

static void on_accept(void *context, int fd, const struct sockaddr *peer)
{
    static const struct conn_handler handler = {on_data, on_close};
    struct links *links = context;
    if (links->stranger_count == LINK_STRANGERS_MAX)
        links_hang_up(NULL, TAILQ_FIRST(&links->strangers));

    struct arrival *arrival = xcalloc(1, sizeof *arrival);
    *arrival = (struct arrival){.links = links, .since_ms = clock_ms()};
    arrival->conn = conn_adopt(links->loop, fd, &handler, arrival);
    TAILQ_INSERT_TAIL(&links->strangers, arrival, next);
    links->stranger_count++;
}

static void hang_up_on(struct arrivals *arrivals, int64_t before_ms)
{
    struct arrival *arrival, *following;
    TAILQ_FOREACH_SAFE (arrival, arrivals, next, following)
        if (arrival->since_ms < before_ms)
            links_hang_up(NULL, arrival);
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
    links->sweep = loop_every(loop, 1000, drop_lingerers, links);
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
    periodic_cancel(links->sweep);
    listener_free(links->listener);
    free(links);
}

struct address links_address(const struct links *links)
{
    struct address address = {0};
    socket_address(listener_fd(links->listener), &address);
    return address;
}
