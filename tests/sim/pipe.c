#include "common/mem.h"
#include "tests/sim/world.h"

#include <stdlib.h>

int64_t latency_ms(struct world *world)
{
    return one_in(world, 100) ? between(world, 0, 120) : between(world, 0, TICK_MS);
}

void pipe_push(struct world *world, struct pipe *pipe, void *bytes, size_t length, int64_t delay_ms)
{
    struct packet *packet = xcalloc(1, sizeof *packet);
    packet->due_ms = world->now_ms + delay_ms;
    packet->bytes = bytes;
    packet->length = length;
    if (STAILQ_EMPTY(pipe))
        STAILQ_INIT(pipe);
    STAILQ_INSERT_TAIL(pipe, packet, next);
}

struct packet *pipe_pop(struct world *world, struct pipe *pipe)
{
    struct packet *packet = STAILQ_FIRST(pipe);
    if (!packet || packet->due_ms > world->now_ms)
        return NULL;
    STAILQ_REMOVE_HEAD(pipe, next);
    return packet;
}

void packet_free(struct packet *packet)
{
    free(packet->bytes);
    free(packet);
}

void pipe_truncate(struct pipe *pipe, int64_t kept)
{
    struct packet *packet = STAILQ_FIRST(pipe);
    STAILQ_INIT(pipe);
    for (struct packet *following; packet; packet = following) {
        following = STAILQ_NEXT(packet, next);
        if (kept-- > 0)
            STAILQ_INSERT_TAIL(pipe, packet, next);
        else
            packet_free(packet);
    }
}
