/* Reads a room's log as Redis gives it. */
#pragma once

#include "node/store/room_log.h"

#include <hiredis/hiredis.h>

/* The entries in an XRANGE reply, into which their text points. The caller frees the array. */
struct log_entry *stream_entries(const redisReply *range, size_t *count);
