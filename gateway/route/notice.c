#include "gateway/route/notice.h"

#include "common/jw.h"

static void begin(struct buf *out, const char *type)
{
    out->length = 0;
    jw_object(out, NULL);
    jw_string(out, "t", type);
}

static const struct buf *end(struct buf *out)
{
    jw_object_end(out);
    return out;
}

const struct buf *notice_error(struct buf *out, int64_t seq, const char *code)
{
    begin(out, "error");
    if (seq >= 0)
        jw_int(out, "seq", seq);
    jw_string(out, "code", code);
    return end(out);
}

const struct buf *notice_session(struct buf *out, struct code code, const char *token)
{
    begin(out, "session");
    jw_string(out, "code", code.text);
    jw_string(out, "token", token);
    return end(out);
}

const struct buf *notice_recovering(struct buf *out)
{
    begin(out, "status");
    jw_string(out, "room", "recovering");
    return end(out);
}

const struct buf *notice_pong(struct buf *out)
{
    begin(out, "pong");
    return end(out);
}
