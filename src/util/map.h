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
/* The key's value. That of a new key is `bytes` of zeros, on the map's heap. */
void *rdt_map_entry(struct rdt_map *map, struct rdt_str key, size_t bytes);
#define RDT_MAP_ENTRY(map, key, type) ((type *)rdt_map_entry((map), (key), sizeof(type)))
/* The map's one copy of the text, so that equal texts are one pointer. */
const char *rdt_map_intern(struct rdt_map *texts, struct rdt_str text);
/* For a map that is used as a set. Returns whether the key is new. */
bool rdt_map_add(struct rdt_map *set, struct rdt_str key);
/* Numbers the keys from 0, in the order in which they first come. */
size_t rdt_map_number(struct rdt_map *map, struct rdt_str key);
/*
 * For a cache that starts zeroed and keeps its values on its own `heap`. Makes that heap, as a
 * child of `parent`, and starts afresh once the cache has `limit` keys. Call it before each new
 * key.
 */
void rdt_map_make_room(struct rdt_map *cache, struct rdt_heap *parent, size_t limit);

#endif
