#include "common/io/file.h"
#include "tests/support/test.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static int read_zeros(off_t length, struct buf *bytes)
{
    char path[32];
    int fd = memfd_create("zeros", 0);
    assert_int_equal(ftruncate(fd, length), 0);
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    int error = file_read(path, bytes);
    close(fd);
    return error;
}

static void a_file_is_appended_whole_up_to_the_limit(void **state)
{
    struct buf bytes = {0};
    buf_add_text(&bytes, "kept");
    assert_int_equal(read_zeros(0, &bytes), 0);
    assert_int_equal(read_zeros(FILE_BYTES_MAX, &bytes), 0);
    assert_int_equal(bytes.length, strlen("kept") + FILE_BYTES_MAX);
    assert_string_equal(bytes.data, "kept");
    bytes.length = 0;
    assert_int_equal(read_zeros(FILE_BYTES_MAX + 1, &bytes), EFBIG);
    buf_free(&bytes);
}

static void a_failure_gives_its_cause(void **state)
{
    struct buf bytes = {0};
    assert_int_equal(file_read(SOURCE_DIR "/no such file", &bytes), ENOENT);
    assert_int_equal(file_read(SOURCE_DIR, &bytes), EISDIR);
    buf_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_appended_whole_up_to_the_limit),
        cmocka_unit_test(a_failure_gives_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
