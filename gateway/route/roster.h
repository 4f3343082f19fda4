/*
 * Finds the sessions that are in a room, or looking for one: by client id, by the node that they
 * are at, or because they wait. Each has a line here, and is known only as that line's owner.
 */
#pragma once

#include "gateway/route/io.h"

struct roster;
struct roster_line;

/* It must be empty to be freed, with free(). */
struct roster *roster_new(void);

struct roster_line *roster_add(struct roster *roster, uint64_t client_id, void *owner);
void roster_remove(struct roster *roster, struct roster_line *line);
/* `node` may be NULL. */
void roster_move(struct roster *roster, struct roster_line *line, const struct node *node,
                 bool waiting);

/* The owner, or NULL. */
void *roster_find(const struct roster *roster, uint64_t client_id);
bool roster_any_waiting(const struct roster *roster);

/* It may move or remove the owner's own line, and add others, which are not visited. */
typedef void roster_visit_fn(void *owner);

void roster_visit_at(struct roster *roster, const struct node *node, roster_visit_fn *visit);
void roster_visit_waiting(struct roster *roster, roster_visit_fn *visit);
/* It may remove the owner's own line, and do no more. */
void roster_visit_all(struct roster *roster, roster_visit_fn *visit);
