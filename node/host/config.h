/* What a host is told when it is made. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct host_config {
    const char *id;  /* the node's */
    const char *key; /* that a link must open with */
    int64_t lease_ms, room_ttl_ms;
    size_t large_room_bytes; /* a snapshot of this size or more is made by a worker */
    size_t slow_room_bytes;  /* a room of this size or more is loaded and freed by a worker */
    int64_t share_us;  /* of the loop that one room may use before the others have had theirs */
    int window_frames; /* that one room may send before its gateways have caught up */
    int64_t rooms_max; /* no new room beyond this, and no adoption beyond twice this */
    int64_t persistent_max; /* persistent rooms in the whole cluster */
};
