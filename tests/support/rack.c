#include "tests/support/rack.h"

#include "common/mem.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>

struct racked {
    struct playable playable;
    struct game game;
    char edition[EDITION_SIZE];
    int loans;
};

static void free_unused(struct rack *rack)
{
    for (int i = 0; i < RACK_EDITIONS_MAX; i++) {
        struct racked *racked = rack->editions[i];
        if (racked && !racked->loans && racked != rack->current) {
            free(racked);
            rack->editions[i] = NULL;
        }
    }
}

static const struct playable *borrow(struct shelf *shelf, const char *name, const char *edition)
{
    struct rack *rack = (struct rack *)shelf;
    for (int i = 0; i < RACK_EDITIONS_MAX; i++) {
        struct racked *racked = rack->editions[i];
        if (racked && strcmp(racked->game.name, name) == 0 &&
            (edition ? strcmp(racked->edition, edition) == 0 : racked == rack->current)) {
            racked->loans++;
            return &racked->playable;
        }
    }
    return NULL;
}

static void give_back(struct shelf *shelf, const struct playable *playable)
{
    assert_true(((struct racked *)playable)->loans-- > 0);
    free_unused((struct rack *)shelf);
}

struct rack rack_empty(void)
{
    return (struct rack){.shelf = {.borrow = borrow, .give_back = give_back}};
}

void rack_deploy(struct rack *rack, struct game game, const char *edition)
{
    struct racked *racked = xcalloc(1, sizeof *racked);
    *racked = (struct racked){{.game = &racked->game}, .game = game};
    snprintf(racked->edition, sizeof racked->edition, "%s", edition);
    racked->game.edition = racked->edition;
    int slot = 0;
    while (rack->editions[slot])
        assert_true(++slot < RACK_EDITIONS_MAX);
    rack->current = rack->editions[slot] = racked;
    free_unused(rack);
}

void rack_remove(struct rack *rack)
{
    rack->current = NULL;
    free_unused(rack);
}

int rack_count(const struct rack *rack)
{
    int count = 0;
    for (int i = 0; i < RACK_EDITIONS_MAX; i++)
        count += rack->editions[i] != NULL;
    return count;
}
