#include "node/ctl/deploy/child.h"

#include "common/mem.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHUNK_BYTES = 16384, LINE_BYTES_MAX = 1 << 20 };

enum { READ_END, WRITE_END };

static void on_output(evutil_socket_t fd, short what, void *context)
{
    struct child *child = context;
    struct buf *unread = &child->unread;
    ssize_t got = read(fd, buf_reserve(unread, CHUNK_BYTES), CHUNK_BYTES);
    if (got == 0) {
        event_del(child->output);
        child->on_line(child->context, child, NULL);
    }
    unread->length += got > 0 ? got : 0;
    for (char *end; (end = memchr(unread->data, '\n', unread->length));) {
        *end = '\0';
        child->on_line(child->context, child, unread->data);
        buf_consume(unread, end + 1 - unread->data);
    }
    if (unread->length > LINE_BYTES_MAX)
        unread->length = 0;
}

/* In a group of its own, it is spared the terminal's Ctrl-C. Returns only on failure. */
static void become(pid_t parent, const char *const *words, const char *const *settings, int input,
                   int output)
{
    setpgid(0, 0);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
        return;
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    for (; *settings; settings++)
        putenv((char *)*settings);
    execvp(words[0], (char *const *)words);
}

int child_start(struct child *child, struct loop *loop, const char *const *words,
                const char *const *settings, const char *input)
{
    int in[2], out[2], failure[2], error = 0;
    pid_t parent = getpid();
    if (pipe2(in, O_CLOEXEC) || pipe2(out, O_CLOEXEC) || pipe2(failure, O_CLOEXEC) ||
        write(in[WRITE_END], input, strlen(input)) < 0 || (child->pid = fork()) < 0)
        return errno;
    if (child->pid == 0) {
        become(parent, words, settings, in[READ_END], out[WRITE_END]);
        error = errno;
        _exit(write(failure[WRITE_END], &error, sizeof error) < 0 ? 2 : 1);
    }
    const int unused[] = {in[READ_END], in[WRITE_END], out[WRITE_END], failure[WRITE_END]};
    for (size_t i = 0; i < COUNT_OF(unused); i++)
        close(unused[i]);
    if (read(failure[READ_END], &error, sizeof error) < 0)
        error = errno;
    close(failure[READ_END]);
    if (error) {
        close(out[READ_END]);
        child_kill(child);
        return error;
    }
    child->output =
        event_new(loop_base(loop), out[READ_END], EV_READ | EV_PERSIST, on_output, child);
    event_add(child->output, NULL);
    return 0;
}

void child_kill(struct child *child)
{
    if (child->pid <= 0)
        return;
    kill(child->pid, SIGKILL);
    while (waitpid(child->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    child->pid = 0;
}
