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

#endif
