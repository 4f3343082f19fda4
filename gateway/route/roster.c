#include "gateway/route/roster.h"

#include "common/map.h"
#include "common/mem.h"

#include <bsd/sys/queue.h>
#include <stdlib.h>

struct roster_line {
    struct map_node by_id;
    void *owner;
    struct group *group; /* NULL while it is at no node */
    bool waiting;
    LIST_ENTRY(roster_line) of_group, of_waiting;
};

/* The lines at one node. It exists while there are any. */
struct group {
    struct map_node by_node;
    LIST_HEAD(, roster_line) lines;
};

struct roster {
    struct map lines, groups;
    LIST_HEAD(, roster_line) waiting;
};

struct roster *roster_new(void)
{
    return xcalloc(1, sizeof(struct roster));
}

struct roster_line *roster_add(struct roster *roster, uint64_t client_id, void *owner)
{
    struct roster_line *line = xcalloc(1, sizeof *line);
    line->owner = owner;
    map_put(&roster->lines, &line->by_id, client_id);
    return line;
}

void roster_remove(struct roster *roster, struct roster_line *line)
{
    roster_move(roster, line, NULL, false);
    map_remove(&roster->lines, &line->by_id);
    free(line);
}

static struct group *find_group(const struct roster *roster, const struct node *node)
{
    struct map_node *found = map_get(&roster->groups, (uintptr_t)node);
    return found ? CONTAINER_OF(found, struct group, by_node) : NULL;
}

static void leave_group(struct roster *roster, struct roster_line *line)
{
    LIST_REMOVE(line, of_group);
    if (LIST_EMPTY(&line->group->lines)) {
        map_remove(&roster->groups, &line->group->by_node);
        free(line->group);
    }
    line->group = NULL;
}

static void join_group(struct roster *roster, struct roster_line *line, const struct node *node)
{
    line->group = find_group(roster, node);
    if (!line->group) {
        line->group = xcalloc(1, sizeof *line->group);
        map_put(&roster->groups, &line->group->by_node, (uintptr_t)node);
    }
    LIST_INSERT_HEAD(&line->group->lines, line, of_group);
}

void roster_move(struct roster *roster, struct roster_line *line, const struct node *node,
                 bool waiting)
{
    if (line->waiting)
        LIST_REMOVE(line, of_waiting);
    if (waiting)
        LIST_INSERT_HEAD(&roster->waiting, line, of_waiting);
    line->waiting = waiting;

    if (line->group && line->group->by_node.key != (uintptr_t)node)
        leave_group(roster, line);
    if (node && !line->group)
        join_group(roster, line, node);
}

void *roster_find(const struct roster *roster, uint64_t client_id)
{
    struct map_node *found = map_get(&roster->lines, client_id);
    return found ? CONTAINER_OF(found, struct roster_line, by_id)->owner : NULL;
}

bool roster_any_waiting(const struct roster *roster)
{
    return !LIST_EMPTY(&roster->waiting);
}

void roster_visit_at(struct roster *roster, const struct node *node, roster_visit_fn *visit)
{
    struct group *group = find_group(roster, node);
    struct roster_line *line, *following;
    if (group)
        LIST_FOREACH_SAFE (line, &group->lines, of_group, following)
            visit(line->owner);
}

void roster_visit_waiting(struct roster *roster, roster_visit_fn *visit)
{
    struct roster_line *line, *following;
    LIST_FOREACH_SAFE (line, &roster->waiting, of_waiting, following)
        visit(line->owner);
}

void roster_visit_all(struct roster *roster, roster_visit_fn *visit)
{
    MAP_FOREACH (found, &roster->lines)
        visit(CONTAINER_OF(found, struct roster_line, by_id)->owner);
}
