#include "common/io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { CHUNK_BYTES = 16384 };

/* Reads to the end, since a pipe or a file in /proc has no size to ask for. */
static int read_to_end(int fd, struct buf *bytes)
{
    for (size_t start = bytes->length; bytes->length - start <= FILE_BYTES_MAX;) {
        ssize_t got = read(fd, buf_reserve(bytes, CHUNK_BYTES), CHUNK_BYTES);
        if (got == 0)
            return 0;
        if (got > 0)
            bytes->length += got;
        else if (errno != EINTR)
            return errno;
    }
    return EFBIG;
}

int file_read(const char *path, struct buf *bytes)
{
    if (!path)
        return read_to_end(STDIN_FILENO, bytes);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return errno;
    int error = read_to_end(fd, bytes);
    close(fd);
    return error;
}
