#include "common/map.h"

/* Each node that a look-up passes is a cache miss, and uthash would let ten share a bucket. */
#undef HASH_BKT_CAPACITY_THRESH
#define HASH_BKT_CAPACITY_THRESH 6U

void map_put(struct map *map, struct map_node *node, uint64_t key)
{
    node->key = key;
    HASH_ADD(hh, map->first, key, sizeof node->key, node);
}

struct map_node *map_get(const struct map *map, uint64_t key)
{
    struct map_node *node;
    HASH_FIND(hh, map->first, &key, sizeof key, node);
    return node;
}

void map_remove(struct map *map, struct map_node *node)
{
    HASH_DEL(map->first, node);
}

size_t map_count(const struct map *map)
{
    return HASH_COUNT(map->first);
}
