/*
 * Turns what a script made into plain data, or raises an error that names the path to what is not.
 * It runs none of the script's code.
 */
#pragma once

#include "node/script/memo.h"

#include <lua.h>

struct capture {
    const char *name; /* begins each path, as in "state" */
    int64_t weight_max;
    const char *setting;    /* optional: what sets `weight_max` */
    bool allows_metatables; /* by ignoring them */
    struct memo *memo;      /* optional, for a result that will only be written as JSON */
    int64_t weight;         /* so far */
};

/*
 * A result is on the script's workbench, and borrows from the value at `index` and from the stored
 * state. So use it before the script runs again, or anything else is captured.
 */

struct value capture_value(lua_State *lua, int index, struct capture *capture);

/* What to put in place of `stored` for it to be the value at `index`: a patch where that is a draft
 * of it, which is empty if nothing has changed. `weight` must begin as that of the whole state. */
struct value capture_change(lua_State *lua, int index, const struct value *stored,
                            struct capture *capture);
