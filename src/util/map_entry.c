#include "util/map_entry.h"

void *rdt_map_entry(struct rdt_map *map, struct rdt_str key, size_t bytes)
{
	void *value = rdt_map_get(map, key);

	if (!value) {
		value = rdt_alloc(map->heap, bytes);
		rdt_map_put(map, key, value);
	}
	return value;
}

const char *rdt_map_intern(struct rdt_map *texts, struct rdt_str text)
{
	char *copy = rdt_map_get(texts, text);

	if (!copy) {
		copy = rdt_strdup(texts->heap, text);
		rdt_map_put(texts, text, copy);
	}
	return copy;
}
