/* Allocation that cannot fail: a process that is out of memory aborts, and its rooms move. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

/* The caller owns each result and releases it with free(). xcalloc's is zeroed. */
__attribute__((returns_nonnull)) void *xcalloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *xrealloc(void *old, size_t count, size_t size);
__attribute__((returns_nonnull)) char *xstrdup(const char *text);
/* A copy of `length` bytes, with a NUL after them. */
__attribute__((returns_nonnull)) void *xmemdup(const void *bytes, size_t length);
