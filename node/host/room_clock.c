#include "node/host/room_clock.h"

#include "common/mem.h"
#include "common/minmax.h"

struct room_clock {
    const struct lease *lease;
    const struct audience *audience;
    const struct room_status *status;
    int64_t lead_max_ms;
    bool running;
    int64_t offset_ms;  /* while it runs: how far it is behind the node's */
    int64_t stopped_ms; /* otherwise: what it shows */
};

struct room_clock *room_clock_new(const struct lease *lease, const struct audience *audience,
                                  const struct room_status *status, int64_t lease_ms)
{
    struct room_clock *clock = xcalloc(1, sizeof *clock);
    *clock = (struct room_clock){lease, audience, status, 3 * lease_ms / LINK_BEATS_PER_LEASE,
                                 .stopped_ms = status->stored_ms};
    return clock;
}

static bool waits_for_nobody(const struct room_clock *clock)
{
    return !clock->status->game || clock->status->game->persistent;
}

int64_t room_clock_heard_ms(const struct room_clock *clock)
{
    return min_of(lease_clock_ms(clock->lease),
                  waits_for_nobody(clock) ? NEVER : audience_heard_ms(clock->audience));
}

static int64_t not_before_stored(const struct room_clock *clock, int64_t room_ms)
{
    return max_of(room_ms, clock->status->stored_ms);
}

/* A time that is stored can never be given back, so it must not run far ahead of a quiet link. */
int64_t room_clock_now_ms(const struct room_clock *clock)
{
    if (!clock->running)
        return clock->stopped_ms;
    int64_t node_ms =
        min_of(lease_clock_ms(clock->lease), room_clock_heard_ms(clock) + clock->lead_max_ms);
    return not_before_stored(clock, node_ms - clock->offset_ms);
}

void room_clock_set_running(struct room_clock *clock, bool running)
{
    if (clock->running && !running)
        clock->stopped_ms =
            not_before_stored(clock, min_of(room_clock_now_ms(clock), clock->status->deadline_ms));
    else if (running && !clock->running)
        clock->offset_ms = lease_clock_ms(clock->lease) - clock->stopped_ms;
    clock->running = running;
}

void room_clock_set_back(struct room_clock *clock, int64_t node_ms)
{
    if (clock->running && !waits_for_nobody(clock))
        clock->offset_ms =
            lease_clock_ms(clock->lease) - not_before_stored(clock, node_ms - clock->offset_ms);
}

int64_t room_clock_deadline_ms(const struct room_clock *clock)
{
    bool comes = clock->running && clock->status->deadline_ms != NEVER;
    return comes ? clock->status->deadline_ms + clock->offset_ms : NEVER;
}
