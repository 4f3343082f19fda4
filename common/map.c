/* Keys are 64 bits, so one multiplication mixes them. uthash's default takes any length. */
#define HASH_FUNCTION(key, length, hash)                                                           \
    ((hash) = (unsigned)(*(const uint64_t *)(key)*UINT64_C(0x9e3779b97f4a7c15) >> 32))

#include "common/map.h"

/* Each node that a look-up passes is a cache miss, and uthash would let ten share a bucket. */
#undef HASH_BKT_CAPACITY_THRESH
#define HASH_BKT_CAPACITY_THRESH 4U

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
