/* Stands in for libFuzzer: gives a target each file in a folder, once. */
#include "tests/fuzz/support/fuzz.h"

#include "common/io/file.h"
#include "common/mem.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity)
{
    return size;
}

static void replay(const char *path)
{
    struct buf seed = {0};
    int error = file_read(path, &seed);
    assert(!error);
    uint8_t *data = xcalloc(seed.length, 1); /* with nothing to spare, for ASan's sake */
    memcpy(data, seed.data, seed.length);

    fprintf(stderr, "%s\n", path);
    LLVMFuzzerTestOneInput(data, seed.length);
    free(data);
    buf_free(&seed);
}

int main(int argc, char **argv)
{
    glob_t seeds;
    if (argc != 2 || chdir(argv[1]) != 0 || glob("*", 0, NULL, &seeds) != 0) {
        fprintf(stderr, "usage: %s FOLDER_OF_SEEDS\n", argv[0]);
        return 2;
    }
    for (size_t i = 0; i < seeds.gl_pathc; i++)
        replay(seeds.gl_pathv[i]);
    globfree(&seeds);
    return 0;
}
