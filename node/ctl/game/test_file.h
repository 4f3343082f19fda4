/* Plays the tests in one of an author's .test files, and prints how each went. */
#pragma once

#include "node/ctl/game/tryout.h"

struct test_totals {
    int passed, failed;
};

/* A file that cannot be read, or has no test, counts as one that failed. */
void test_file_play(struct tryout *tryout, const char *path, struct test_totals *totals);
