/*
 * A TCP connection between two of the cluster's parts. Nothing blocks, not even looking up a name,
 * and all that is sent in one turn of the loop goes out in one write.
 */
#pragma once

#include "common/io/loop.h"
#include "common/setting.h"

enum { WIRE_BACKLOG_MAX = 64 << 20 }; /* sending while this much is unsent fails the wire */

struct wire;

/* Neither is ever called from inside a wire_* function. */
struct wire_handler {
    /* Returns how many bytes it used; the rest come again, with more. It must bound that rest. */
    size_t (*on_data)(void *context, const char *bytes, size_t length);
    /* The wire has failed, and is freed when this returns. */
    void (*on_close)(void *context, const char *why);
};

/* The name is looked up afresh. If it has several addresses, `pick` chooses among them. What is
 * sent meanwhile waits. */
struct wire *wire_connect(struct loop *loop, const struct address *address, unsigned pick,
                          const struct wire_handler *handler, void *context);
/* Takes over a connected socket that does not block. */
struct wire *wire_adopt(struct loop *loop, int fd, const struct wire_handler *handler,
                        void *context);

/* Frees the wire, dropping what is unsent. No handler is called again. Safe inside `on_data`. */
void wire_close(struct wire *wire);
/* Has `on_close` called at the end of this turn. `why` must be a constant. */
void wire_fail(struct wire *wire, const char *why);

/* The buffer of what is to be sent: append to it at once, and do not keep it. */
struct buf *wire_output(struct wire *wire);

/* -1 until the name has been looked up. */
int wire_fd(const struct wire *wire);
