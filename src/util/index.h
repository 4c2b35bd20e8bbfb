/* Finds items by a hash of their keys. The items hold the keys, and the caller compares them. */
#ifndef RDT_UTIL_INDEX_H
#define RDT_UTIL_INDEX_H

#include "util/prefetch.h"
#include "util/str.h"

/*
 * Open addressing. The hashes lie apart from the items, so that a search reads little memory, and
 * an item only when it is the one. A zeroed index is empty.
 */
struct rdt_index {
	void **items;
	uint32_t *hashes; /* 0 for a free slot */
	size_t slot_count;
};

typedef bool rdt_has_key(const void *item, struct rdt_str key);

static inline uint32_t rdt_index_hash(struct rdt_str key)
{
	return (uint32_t)rdt_quick_hash(0, key) | 1U << 31;
}

/* Where the item with that key is held, or NULL. */
static inline void **rdt_index_find(const struct rdt_index *index, uint32_t hash,
                                    struct rdt_str key, rdt_has_key *has_key)
{
	size_t mask = index->slot_count - 1;

	for (size_t at = hash & mask; index->slot_count && index->hashes[at]; at = (at + 1) & mask)
		if (index->hashes[at] == hash && has_key(index->items[at], key))
			return &index->items[at];
	return NULL;
}

/* Begins to fetch what a change under that hash will need. */
static inline void rdt_index_prefetch(const struct rdt_index *index, uint32_t hash)
{
	if (!index->slot_count)
		return;
	rdt_prefetch(&index->hashes[hash & (index->slot_count - 1)], 1);
	rdt_prefetch((const void *)&index->items[hash & (index->slot_count - 1)], 1);
}

/* Makes room for `count` items in all. */
void rdt_index_reserve(struct rdt_heap *heap, struct rdt_index *index, size_t count);
/* There must be room. */
void rdt_index_add(struct rdt_index *index, uint32_t hash, void *item);
/* Does nothing if it does not hold the item. */
void rdt_index_remove(struct rdt_index *index, uint32_t hash, const void *item);

#endif
