/*
 * Knows which room each thread is running, so that a crash or a hang is blamed on that room alone.
 *
 * A process that has crashed cannot be trusted to talk to Redis. So it starts a fresh copy of its
 * own program to do that (blame.h), waits for it, and then dies of the same signal.
 *
 * A hang on the loop must be on record before the node's lease ends and another node tries the
 * room. So the room is blamed once one call has lasted a quarter of a lease, and cleared if that
 * call returns after all. The process is aborted once the call has computed, or been blocked, for
 * two leases. Time in which the whole process is frozen or throttled does not count.
 *
 * Signals are the whole process's, so this module's state is too.
 */
#pragma once

#include "common/code.h"

enum {
    WATCHDOG_THREADS_MAX = 512,
    WATCHDOG_JOB_MS = 60000, /* of processor time, at which a worker's job is a hang */
};

/* Call on the loop's thread, before any other thread is started. Borrows `node_id`. */
void watchdog_start(const char *node_id, int64_t lease_ms);
/* Call before any guarded thread ends. */
void watchdog_stop(void);

/* Call at the start of a worker thread. */
void watchdog_add_worker(void);

/* The calling thread is running this room or, with NULL, none. It does nothing if not guarded. */
void watchdog_attend(const struct code *room);
