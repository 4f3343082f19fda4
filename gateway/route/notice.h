/* The messages that a gateway writes itself. Each replaces what `out` held, and returns it. */
#pragma once

#include "common/buf.h"
#include "common/code.h"

/* `seq` is negative for none. */
const struct buf *notice_error(struct buf *out, int64_t seq, const char *code);
const struct buf *notice_session(struct buf *out, struct code code, const char *token);
const struct buf *notice_recovering(struct buf *out);
const struct buf *notice_pong(struct buf *out);
