/* A hash map from bytes to pointers. It copies its keys. */
#ifndef RDT_UTIL_MAP_H
#define RDT_UTIL_MAP_H

#include "util/index.h"

/* Set `heap`, and leave the rest zero. */
struct rdt_map {
	struct rdt_heap *heap;
	struct rdt_index index;
	size_t count;
};

/* NULL when the key is absent. */
void *rdt_map_get(const struct rdt_map *map, struct rdt_str key);
void rdt_map_put(struct rdt_map *map, struct rdt_str key, void *value);
/* Returns the value that the key had. */
void *rdt_map_remove(struct rdt_map *map, struct rdt_str key);
/*
 * For a cache that starts zeroed and keeps its values on its own `heap`. Makes that heap, as a
 * child of `parent`, and starts afresh once the cache has `limit` keys. Call it before each new
 * key.
 */
void rdt_map_make_room(struct rdt_map *cache, struct rdt_heap *parent, size_t limit);

#endif
