/* Reading a whole file. It blocks, so it is not for a server's loop unless the file is in /proc. */
#pragma once

#include "common/buf.h"

enum { FILE_BYTES_MAX = 64 << 20 };

/*
 * Appends the file at `path`, or standard input if that is NULL, to `bytes`. Returns 0 or an errno,
 * which is EFBIG beyond FILE_BYTES_MAX. After a failure `bytes` may hold part of the file.
 */
int file_read(const char *path, struct buf *bytes);
