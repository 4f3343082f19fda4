/* Plays a release's example game through this tree's conformance suite. */
#include "tests/conformance/trial.h"

#include <stdio.h>

extern const struct game roshambo_game;
extern const struct script roshambo_script;

int main(void)
{
    struct buf problem = {0};
    bool passed = trials_pass(&roshambo_game, &roshambo_script, &problem);
    if (!passed)
        puts(buf_text(&problem));
    buf_free(&problem);
    return !passed;
}
