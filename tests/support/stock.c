#include "tests/support/stock.h"

#include "common/mem.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>

struct stocked {
    struct playable playable;
    struct game game;
    char edition[EDITION_SIZE];
    int loans;
};

static void free_unused(struct stock *stock)
{
    for (int i = 0; i < STOCK_EDITIONS_MAX; i++) {
        struct stocked *stocked = stock->editions[i];
        if (stocked && !stocked->loans && stocked != stock->current) {
            free(stocked);
            stock->editions[i] = NULL;
        }
    }
}

static const struct playable *borrow(struct shelf *shelf, const char *name, const char *edition)
{
    struct stock *stock = (struct stock *)shelf;
    for (int i = 0; i < STOCK_EDITIONS_MAX; i++) {
        struct stocked *stocked = stock->editions[i];
        if (stocked && strcmp(stocked->game.name, name) == 0 &&
            (edition ? strcmp(stocked->edition, edition) == 0 : stocked == stock->current)) {
            stocked->loans++;
            return &stocked->playable;
        }
    }
    return NULL;
}

static void give_back(struct shelf *shelf, const struct playable *playable)
{
    assert_true(((struct stocked *)playable)->loans-- > 0);
    free_unused((struct stock *)shelf);
}

struct stock stock_empty(void)
{
    return (struct stock){.shelf = {.borrow = borrow, .give_back = give_back}};
}

void stock_deploy(struct stock *stock, struct game game, const char *edition)
{
    struct stocked *stocked = xcalloc(1, sizeof *stocked);
    *stocked = (struct stocked){{.game = &stocked->game}, .game = game};
    snprintf(stocked->edition, sizeof stocked->edition, "%s", edition);
    stocked->game.edition = stocked->edition;
    int slot = 0;
    while (stock->editions[slot])
        assert_true(++slot < STOCK_EDITIONS_MAX);
    stock->current = stock->editions[slot] = stocked;
    free_unused(stock);
}

void stock_remove(struct stock *stock)
{
    stock->current = NULL;
    free_unused(stock);
}

int stock_count(const struct stock *stock)
{
    int count = 0;
    for (int i = 0; i < STOCK_EDITIONS_MAX; i++)
        count += stock->editions[i] != NULL;
    return count;
}
