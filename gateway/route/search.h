/* One session's search for its room's node: whom to ask next, and how long to wait first. */
#pragma once

#include "gateway/route/nodes.h"

struct search;

struct search_step {
    struct node *node; /* to ask; or, with a delay, whose link ends the wait early, or NULL */
    bool waits;
    int64_t delay_ms;
};

/* Borrows `nodes` and `io`. The caller frees it with free(). */
struct search *search_new(const struct nodes *nodes, const struct router_io *io);

/* The code is a new one, so begin with its first node. */
void search_restart(struct search *search);
/* Stops counting the time for which a node has been unreachable. */
void search_note_contact(struct search *search);
/* The same, when a node has answered with anything but another node's name. */
void search_note_answer(struct search *search);
/* For how long the node that is needed has had a lease but no link; 0 if it has not. */
int64_t search_unreachable_ms(const struct search *search);

/* The node to ask now about this code. */
struct search_step search_present(struct search *search, struct code code);
/* That node could not help. */
struct search_step search_advance(struct search *search, struct code code);
/* A node has named the owner. */
struct search_step search_follow(struct search *search, const char *id, size_t length);
/* The owner's link is down. */
struct search_step search_await_owner(struct search *search, struct node *owner);
