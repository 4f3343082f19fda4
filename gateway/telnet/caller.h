/* One telnet connection: its socket, its limits, and the console and session that it joins up. */
#pragma once

#include "gateway/gateway.h"

#include <sys/queue.h>

struct caller;

/* A door's callers. Zero it but for `gateway`. */
struct callers {
    struct gateway *gateway;
    LIST_HEAD(, caller) all;
    LIST_HEAD(, caller) stirred; /* those with something to do at the end of this turn */
};

/* Takes over `fd`. A caller frees itself when it ends. */
void callers_accept(struct callers *callers, int fd, struct ip peer);

/* Call at the end of each turn of the loop. Only here does a caller call into its session. */
void callers_attend(struct callers *callers);

/* Tells each caller why it must go, and closes it once that is written. */
void callers_send_away(struct callers *callers, const char *reason);
void callers_close_now(struct callers *callers);
