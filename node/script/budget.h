/*
 * The time and memory that a script may use. Lua code is watched by a count hook and the allocator.
 * C code that loops on a script's behalf must call budget_spend, and bound what it allocates
 * itself.
 *
 * Once a call has passed its budget it stays stopped: whatever could catch the error calls
 * budget_check, which raises it again.
 */
#pragma once

#include "node/script/script.h"

#include <lua.h>

enum { STRING_BYTES_MAX = 1 << 20 };

enum overrun { OVERRUN_NONE, OVERRUN_TIME, OVERRUN_MEMORY, OVERRUN_STRING, OVERRUN_DEPTH };

struct budget {
    struct script_io io;
    int64_t memory_bytes;
    lua_State *running; /* the thread that has control, or NULL while nothing is limited */
    enum overrun overrun;
    int64_t time_us, began_us;
    int64_t used_bytes, resting_bytes; /* now, and between calls */
    int64_t heaviest, resting_heaviest, longest_string;
    bool has_grown; /* `heaviest`, since the hook last ran */
    int64_t work;   /* since the clock was last read */
};

/* A state whose allocator is `budget`, which must outlive it. The caller closes it. */
lua_State *budget_new_state(struct budget *budget, const struct script_io *io,
                            int64_t memory_bytes);
struct budget *budget_of(lua_State *lua);

int64_t budget_now_us(const struct budget *budget);

void budget_begin(lua_State *lua, int64_t time_us);
/* Lifts the limits, for work that is bounded in some other way. */
void budget_pause(lua_State *lua);
/* Names the thread that is about to get control. */
void budget_switch(lua_State *thread);
/* Ends a call, whose values must be off the stack. Returns the time since budget_begin. */
int64_t budget_end(lua_State *lua);
/* Takes what is alive now for the script itself, which no call is charged for. */
void budget_rest(lua_State *lua);
/* Whether what is allocated now, garbage too, is a noticeable part of a call's memory. */
bool budget_is_burdened(lua_State *lua);

/* Counts work, in units of about one instruction. Raises an error if the budget is spent. */
void budget_spend(lua_State *lua, int64_t work);
/* The same for code that cannot be left by an error: false if the budget is spent. */
bool budget_allows(struct budget *budget, int64_t work);
/* Raises an error if the call has been stopped. */
void budget_check(lua_State *lua);
/* Stops the call. Never returns. */
int budget_stop(lua_State *lua, enum overrun overrun);

/* Appends why the call was stopped. */
void budget_explain(const struct budget *budget, struct buf *out);
