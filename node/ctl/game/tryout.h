/* An author's game, loaded so that rooms can be made of it here, with no cluster. */
#pragma once

#include "common/bundle.h"
#include "node/script/script.h"

enum tryout_purpose {
    TRYOUT_CHECK, /* the game's bot plays every seat */
    TRYOUT_TEST,  /* what the game prints goes to standard output */
};

/* It must not move while it is open, and owns all that it points to. */
struct tryout {
    struct script *script;
    const struct game *game;
    json_t *description; /* script_describe's members */
    struct shelf shelf;
    struct rules rules;
    enum tryout_purpose purpose;
    struct buf fault;   /* the first since it was last emptied, as "FILE:LINE: problem" */
    struct buf refused; /* in a check: the first move of the bot's that the rules refused */
};

/* On failure appends "FILE:LINE: problem", and leaves nothing to close. */
bool tryout_open(struct tryout *tryout, const struct bundle *bundle, enum tryout_purpose purpose,
                 struct buf *problem);
/* Its rooms must have been freed. */
void tryout_close(struct tryout *tryout);

/* Notes a fault that belongs to no one line of the rules. */
__attribute__((format(printf, 2, 3))) void tryout_blame(struct tryout *tryout, const char *format,
                                                        ...);
