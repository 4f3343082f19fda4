/* A growing run of bytes. A zeroed one is empty and ready; it owns `data` until buf_free. */
#pragma once

#include <stddef.h>
#include <string.h>

struct buf {
    char *data;
    size_t length;
    size_t capacity;
};

void buf_grow(struct buf *buf, size_t extra);

/* Makes room for `extra` bytes and a NUL, and returns where they would go. */
static inline char *buf_reserve(struct buf *buf, size_t extra)
{
    if (!buf->data || buf->capacity - buf->length <= extra)
        buf_grow(buf, extra);
    return buf->data + buf->length;
}

static inline void buf_add(struct buf *buf, const void *bytes, size_t length)
{
    if (length)
        memcpy(buf_reserve(buf, length), bytes, length);
    buf->length += length;
}

static inline void buf_add_byte(struct buf *buf, char byte)
{
    *buf_reserve(buf, 1) = byte;
    buf->length++;
}

static inline void buf_add_text(struct buf *buf, const char *text)
{
    buf_add(buf, text, strlen(text));
}

__attribute__((format(printf, 2, 3))) void buf_printf(struct buf *buf, const char *format, ...);

/* The contents as a C string, valid until the buffer next changes. */
const char *buf_text(struct buf *buf);

/* Removes the first `length` bytes. */
void buf_consume(struct buf *buf, size_t length);

/* Releases the memory and leaves the buffer empty and ready. */
void buf_free(struct buf *buf);
