/* One adjudicator test case, in the text format of the jDip and godip projects. */
#pragma once

#include "node/games/entente/rules/order.h"

enum { CASE_ORDERS_MAX = 256, CASE_NAME_SIZE = 128 };

struct test_case {
    char name[CASE_NAME_SIZE];
    int line;
    struct board before, expected; /* their dislodged units have no retreats yet */
    struct order orders[CASE_ORDERS_MAX];
    size_t order_count;
    /* For a retreat phase: the movement that led to it. */
    struct past_order {
        struct order order;
        bool succeeded;
    } past[CASE_ORDERS_MAX];
    size_t past_count;
};

/* Adjudicates a case. If it fails, returns false and appends a line for each difference. */
bool case_run(const struct test_case *test, struct buf *differences);
