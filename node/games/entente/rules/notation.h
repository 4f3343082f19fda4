/* Positions and reports as JSON. It is both sent and stored, so it names everything by id. */
#pragma once

#include "node/games/entente/rules/adjudicate.h"

#include <jansson.h>

/* These write members into an open object: `year`, `season` and `stage`; those with `units`,
 * `centres` and `dislodged`; and `orders`. */
void notation_write_date(struct buf *out, const struct board *board);
void notation_write_board(struct buf *out, const struct board *board);
void notation_write_report(struct buf *out, const struct report *report);

/* These read the same members, and return false if they are damaged. */
bool notation_read_board(const json_t *object, struct board *board);
bool notation_read_report(const json_t *object, struct report *report);

const char *notation_season(enum season season);
const char *notation_stage(enum board_stage stage);

/* The season of that name (which may be NULL), or -1. */
int notation_find_season(const char *name);
