#include "util/map.h"

struct entry {
	void *value;
	size_t len;
	char key[];
};

static inline bool has_key(const void *item, struct rdt_str key)
{
	const struct entry *entry = item;

	return rdt_str_equal(key, (struct rdt_str){ entry->key, entry->len });
}

static inline struct entry *find(const struct rdt_map *map, uint32_t hash, struct rdt_str key)
{
	void **found = rdt_index_find(&map->index, hash, key, has_key);

	return found ? *found : NULL;
}

void *rdt_map_get(const struct rdt_map *map, struct rdt_str key)
{
	const struct entry *entry = map->count ? find(map, rdt_index_hash(key), key) : NULL;

	return entry ? entry->value : NULL;
}

void rdt_map_put(struct rdt_map *map, struct rdt_str key, void *value)
{
	uint32_t hash = rdt_index_hash(key);
	struct entry *entry = find(map, hash, key);

	if (!entry) {
		rdt_index_reserve(map->heap, &map->index, map->count + 1);
		entry = rdt_realloc(map->heap, NULL, sizeof(*entry) + key.len);
		entry->len = key.len;
		if (key.len)
			memcpy(entry->key, key.ptr, key.len);
		rdt_index_add(&map->index, hash, entry);
		map->count++;
	}
	entry->value = value;
}

void *rdt_map_remove(struct rdt_map *map, struct rdt_str key)
{
	uint32_t hash = rdt_index_hash(key);
	struct entry *entry = find(map, hash, key);

	if (!entry)
		return NULL;
	void *value = entry->value;

	rdt_index_remove(&map->index, hash, entry);
	rdt_free(entry);
	map->count--;
	return value;
}

void rdt_map_make_room(struct rdt_map *cache, struct rdt_heap *parent, size_t limit)
{
	if (cache->heap && cache->count < limit)
		return;
	struct rdt_heap *fresh = rdt_heap_child(parent);

	rdt_heap_free(cache->heap);
	*cache = (struct rdt_map){ .heap = fresh };
}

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

bool rdt_map_add(struct rdt_map *set, struct rdt_str key)
{
	size_t before = set->count;

	rdt_map_put(set, key, set);
	return set->count > before;
}

size_t rdt_map_number(struct rdt_map *map, struct rdt_str key)
{
	size_t *from_one = rdt_map_entry(map, key, sizeof(*from_one));

	if (!*from_one)
		*from_one = map->count;
	return *from_one - 1;
}
