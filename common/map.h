/*
 * A hash map from 64-bit keys to nodes that live inside the caller's structs (uthash, behind
 * functions). A zeroed map is empty. It owns no node, and holds no memory once it is empty again.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <uthash.h>

struct map_node {
    uint64_t key;
    UT_hash_handle hh;
};

struct map {
    struct map_node *first;
};

/* `key` must not be in the map. */
void map_put(struct map *map, struct map_node *node, uint64_t key);
struct map_node *map_get(const struct map *map, uint64_t key);
void map_remove(struct map *map, struct map_node *node);
size_t map_count(const struct map *map);

/* Visits nodes in the order they were put. The body may remove `node`, and no other. */
#define MAP_FOREACH(node, map)                                                                     \
    for (struct map_node * (node) = (map)->first, *following;                                      \
         (node) && (following = (node)->hh.next, 1); (node) = following)
