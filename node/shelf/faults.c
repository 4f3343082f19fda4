#include "node/shelf/faults.h"

#include "common/io/log.h"
#include "node/shelf/edition.h"

#include <stdio.h>

/* The script itself limits how often this is called. */
static void report(void *context, const char *game, const char *room, const char *problem)
{
    static const char printed[] = ": print:";
    struct faults *faults = context;
    char file[BUNDLE_PATH_MAX + 1], line[12];
    int end = 0;
    if (sscanf(problem, "%200[^:]:%11[0-9]%n", file, line, &end) != 2)
        *file = *line = '\0';
    if (strncmp(problem + end, printed, strlen(printed)) == 0) {
        log_event(LOG_INFO, "script_print", "game", game, "room", room, "text", problem);
        return;
    }
    pthread_mutex_lock(&faults->lock);
    tally_add(&faults->by_game, game);
    pthread_mutex_unlock(&faults->lock);
    log_event(LOG_WARN, "script_fault", "game", game, "room", room, "file", file, "line", line,
              "problem", problem);
}

void faults_open(struct faults *faults)
{
    *faults = (struct faults){
        .io = {.context = faults, .cpu_us = edition_cpu_us, .report = report},
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
}

struct tally faults_by_game(struct faults *faults)
{
    pthread_mutex_lock(&faults->lock);
    struct tally copy = faults->by_game;
    pthread_mutex_unlock(&faults->lock);
    return copy;
}
