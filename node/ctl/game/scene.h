/* One test as it is played: what each kind of line does. docs/testing-games.md has the format. */
#pragma once

#include "node/ctl/game/line.h"
#include "node/ctl/game/rehearsal.h"

/* Zero it and set `tryout`. It owns the rest until scene_clear. */
struct scene {
    struct tryout *tryout;
    int64_t seed;
    json_t *options;
    struct rehearsal *rehearsal; /* from the first `join` */
    struct buf problem;
};

/* False if the test has failed, and then `problem` says why. */
bool scene_play(struct scene *scene, const struct line *line);

/* Makes it ready for another test. */
void scene_clear(struct scene *scene);
