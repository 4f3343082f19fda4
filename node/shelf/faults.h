/* A node's script_io: what scripts report goes to the log, and faults are counted by game. */
#pragma once

#include "common/tally.h"
#include "node/script/script.h"

#include <pthread.h>

/* It must not move once it is open. */
struct faults {
    struct script_io io;
    pthread_mutex_t lock; /* guards the tally */
    struct tally by_game;
};

void faults_open(struct faults *faults);
struct tally faults_by_game(struct faults *faults);
