#include "node/script/budget.h"

#include "common/minmax.h"

#include <inttypes.h>
#include <stdlib.h>

/*
 * One instruction can compare or copy the largest object that there is, so the hook runs more often
 * as objects grow: about once for each HEAVY units of weight. A string weighs its bytes; a table
 * or a stack is quicker to go through, and weighs less.
 */
enum { WORK_PER_CHECK = 500, HEAVY = 1 << 20, BYTES_PER_WEIGHT = 64, STRING_HEADER_BYTES = 32 };

enum { DEPTH_MAX = 20000 }; /* of calls within calls */

enum { BURDEN_SHARE = 16 };

struct budget *budget_of(lua_State *lua)
{
    return *(struct budget **)lua_getextraspace(lua);
}

int64_t budget_now_us(const struct budget *budget)
{
    return budget->io.cpu_us(budget->io.context);
}

static bool is_over_memory(const struct budget *budget)
{
    return budget->used_bytes - budget->resting_bytes > budget->memory_bytes;
}

static void read_clock(struct budget *budget)
{
    budget->work = 0;
    if (!budget->overrun && budget_now_us(budget) - budget->began_us > budget->time_us)
        budget->overrun = OVERRUN_TIME;
}

static void on_count(lua_State *lua, lua_Debug *unused);

static void arm(struct budget *budget)
{
    int64_t count = max_of(1, min_of(WORK_PER_CHECK, HEAVY / (budget->heaviest + 1)));
    if (budget->overrun || is_over_memory(budget))
        count = 1;
    if (lua_gethookcount(budget->running) != count)
        lua_sethook(budget->running, on_count, LUA_MASKCOUNT, (int)count);
}

static void note_overrun(struct budget *budget, enum overrun overrun)
{
    if (!budget->overrun)
        budget->overrun = overrun;
    arm(budget);
}

static void on_count(lua_State *lua, lua_Debug *unused)
{
    struct budget *budget = budget_of(lua);
    if (!budget->running)
        return;
    /* What only a weak table's entry holds takes two collections to go. */
    for (int i = 0; i < 2 && !budget->overrun && is_over_memory(budget); i++) {
        lua_gc(lua, LUA_GCCOLLECT);
        if (i && is_over_memory(budget))
            budget->overrun = OVERRUN_MEMORY;
    }
    /* Unwinding a stack takes longer than making it. One that grows is soon the heaviest thing. */
    lua_Debug frame;
    if (budget->has_grown && !budget->overrun && lua_getstack(lua, DEPTH_MAX, &frame))
        budget->overrun = OVERRUN_DEPTH;
    budget->has_grown = false;
    read_clock(budget);
    budget_check(lua);
    arm(budget);
}

/*
 * An allocation that passes the budget is let through, up to as much again, and the hook runs at
 * the next instruction. There garbage can be collected first, and an error can name its line.
 */
static void *allocate(void *context, void *block, size_t old_size, size_t size)
{
    struct budget *budget = context;
    bool is_string = !block && old_size == LUA_TSTRING;
    int64_t growth = (int64_t)size - (block ? (int64_t)old_size : 0);
    if (!size) {
        free(block);
        budget->used_bytes += growth;
        return NULL;
    }
    if (budget->running && growth > 0 &&
        growth > 2 * budget->memory_bytes - (budget->used_bytes - budget->resting_bytes)) {
        note_overrun(budget, OVERRUN_MEMORY);
        return NULL;
    }
    block = block ? realloc(block, size) : malloc(size);
    if (!block)
        return NULL;

    budget->used_bytes += growth;
    int64_t weight = (int64_t)(is_string ? size : size / BYTES_PER_WEIGHT);
    bool is_heaviest = weight > budget->heaviest;
    budget->has_grown |= is_heaviest;
    if (is_heaviest)
        budget->heaviest = weight;
    if (is_string && weight > budget->longest_string)
        budget->longest_string = weight;
    if (budget->running && is_string && size > STRING_BYTES_MAX + STRING_HEADER_BYTES)
        note_overrun(budget, OVERRUN_STRING);
    else if (budget->running && (is_heaviest || is_over_memory(budget)))
        arm(budget);
    return block;
}

lua_State *budget_new_state(struct budget *budget, const struct script_io *io, int64_t memory_bytes)
{
    *budget = (struct budget){.io = *io, .memory_bytes = memory_bytes};
    lua_State *lua = lua_newstate(allocate, budget);
    if (!lua)
        abort();
    *(struct budget **)lua_getextraspace(lua) = budget;
    return lua;
}

void budget_switch(lua_State *thread)
{
    struct budget *budget = budget_of(thread);
    budget->running = thread;
    arm(budget);
}

void budget_begin(lua_State *lua, int64_t time_us)
{
    struct budget *budget = budget_of(lua);
    budget->overrun = OVERRUN_NONE;
    budget->time_us = time_us;
    budget->began_us = budget_now_us(budget);
    budget->heaviest = budget->resting_heaviest;
    budget->work = 0;
    budget_switch(lua);
}

void budget_pause(lua_State *lua)
{
    budget_of(lua)->running = NULL;
}

int64_t budget_end(lua_State *lua)
{
    struct budget *budget = budget_of(lua);
    budget_pause(lua);
    /* A stack that grew is kept until a collection, and would weigh on the next call unseen. */
    if (budget->heaviest > max_of(budget->resting_heaviest, HEAVY / 64) || is_over_memory(budget))
        lua_gc(lua, LUA_GCCOLLECT);
    return budget_now_us(budget) - budget->began_us;
}

bool budget_is_burdened(lua_State *lua)
{
    const struct budget *budget = budget_of(lua);
    return budget->used_bytes - budget->resting_bytes > budget->memory_bytes / BURDEN_SHARE;
}

void budget_rest(lua_State *lua)
{
    struct budget *budget = budget_of(lua);
    lua_gc(lua, LUA_GCCOLLECT);
    budget->resting_bytes = budget->used_bytes;
    budget->resting_heaviest = budget->longest_string;
}

bool budget_allows(struct budget *budget, int64_t work)
{
    if (!budget->running)
        return true;
    budget->work += work;
    if (budget->work >= WORK_PER_CHECK)
        read_clock(budget);
    return !budget->overrun;
}

void budget_spend(lua_State *lua, int64_t work)
{
    if (!budget_allows(budget_of(lua), work))
        budget_check(lua);
}

void budget_check(lua_State *lua)
{
    enum overrun overrun = budget_of(lua)->overrun;
    if (overrun)
        budget_stop(lua, overrun);
}

int budget_stop(lua_State *lua, enum overrun overrun)
{
    struct budget *budget = budget_of(lua);
    budget->running = lua;
    note_overrun(budget, overrun);
    lua_pushboolean(lua, false);
    return lua_error(lua);
}

void budget_explain(const struct budget *budget, struct buf *out)
{
    if (budget->overrun == OVERRUN_TIME)
        buf_printf(out, "ran out of time: its budget is %" PRId64 " ms (PARLOR_SCRIPT_TIME)",
                   (budget->time_us + 500) / 1000);
    else if (budget->overrun == OVERRUN_DEPTH)
        buf_printf(out, "ran out of stack: calls went more than %d deep", DEPTH_MAX);
    else if (budget->overrun == OVERRUN_STRING)
        buf_printf(out, "ran out of memory: a string may have at most %d bytes", STRING_BYTES_MAX);
    else
        buf_printf(out, "ran out of memory: its budget is %" PRId64 " bytes (PARLOR_SCRIPT_MEMORY)",
                   budget->memory_bytes);
}
