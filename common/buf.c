#include "common/buf.h"

#include "common/mem.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void buf_grow(struct buf *buf, size_t extra)
{
    size_t needed = buf->length + extra + 1;
    size_t doubled = buf->capacity ? 2 * buf->capacity : 64;
    buf->capacity = needed > doubled ? needed : doubled;
    buf->data = xrealloc(buf->data, buf->capacity, 1);
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    int length = vsnprintf(NULL, 0, format, args);
    va_end(args);
    assert(length >= 0);

    va_start(args, format);
    buf->length += vsnprintf(buf_reserve(buf, length), (size_t)length + 1, format, args);
    va_end(args);
}

const char *buf_text(struct buf *buf)
{
    *buf_reserve(buf, 0) = '\0';
    return buf->data;
}

void buf_consume(struct buf *buf, size_t length)
{
    assert(length <= buf->length);
    buf->length -= length;
    if (buf->length && length)
        memmove(buf->data, buf->data + length, buf->length);
}

void buf_free(struct buf *buf)
{
    free(buf->data);
    *buf = (struct buf){0};
}
