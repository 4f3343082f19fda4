#include "gateway/route/search.h"

#include "common/mem.h"
#include "common/minmax.h"

enum { FIRST_DELAY_MS = 10 };

struct search {
    const struct nodes *nodes;
    const struct router_io *io;
    unsigned tries;
    bool redirected;              /* the node being asked was named by another */
    int64_t unreachable_since_ms; /* or 0 */
};

struct search *search_new(const struct nodes *nodes, const struct router_io *io)
{
    struct search *search = xcalloc(1, sizeof *search);
    *search = (struct search){nodes, .io = io};
    return search;
}

void search_restart(struct search *search)
{
    search->tries = 0;
}

void search_note_contact(struct search *search)
{
    search->unreachable_since_ms = 0;
}

void search_note_answer(struct search *search)
{
    search->redirected = false;
    search_note_contact(search);
}

static void note_unreachable(struct search *search)
{
    if (!search->unreachable_since_ms)
        search->unreachable_since_ms = search->io->now_ms(search->io->context);
}

int64_t search_unreachable_ms(const struct search *search)
{
    int64_t since_ms = search->unreachable_since_ms;
    return since_ms ? search->io->now_ms(search->io->context) - since_ms : 0;
}

struct search_step search_present(struct search *search, struct code code)
{
    struct node *node = nodes_choose(search->nodes, code, search->tries);
    if (node)
        return (struct search_step){.node = node};
    if (nodes_any_listed(search->nodes))
        note_unreachable(search);
    else
        search_note_contact(search);
    return (struct search_step){NULL, true, ROUTER_TICK_MS};
}

/* Each node is asked once without delay, and after that ever more slowly, up to once a beat. */
struct search_step search_advance(struct search *search, struct code code)
{
    unsigned count = nodes_count(search->nodes);
    if (++search->tries < count)
        return search_present(search, code);
    int64_t delay_ms = FIRST_DELAY_MS * (int64_t)(search->tries - count + 1);
    return (struct search_step){
        NULL, true, min_of(delay_ms, nodes_lease_ms(search->nodes) / LINK_BEATS_PER_LEASE)};
}

/* Its link's return or its lease's end cuts the wait short. The room could also move meanwhile. */
struct search_step search_await_owner(struct search *search, struct node *owner)
{
    note_unreachable(search);
    return (struct search_step){owner, true, nodes_lease_ms(search->nodes)};
}

struct search_step search_follow(struct search *search, const char *id, size_t length)
{
    struct node *owner = nodes_find(search->nodes, id, length);
    /* An owner may be too new to be listed, and a second redirect means that the room is moving. */
    struct search_step step = {NULL, true, ROUTER_TICK_MS};
    if (owner && !node_is_linked(owner))
        step = search_await_owner(search, owner);
    else if (owner && !search->redirected)
        step = (struct search_step){.node = owner};
    search->redirected = !step.waits;
    return step;
}
