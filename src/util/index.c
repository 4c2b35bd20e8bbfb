#include "util/index.h"

#define MIN_SLOTS 16

void rdt_index_add(struct rdt_index *index, uint32_t hash, void *item)
{
	size_t mask = index->slot_count - 1, at = hash & mask;

	while (index->hashes[at])
		at = (at + 1) & mask;
	index->hashes[at] = hash;
	index->items[at] = item;
}

void rdt_index_reserve(struct rdt_heap *heap, struct rdt_index *index, size_t count)
{
	struct rdt_index grown = { .slot_count =
		                           index->slot_count ? index->slot_count : MIN_SLOTS };

	if (count <= index->slot_count / 2)
		return;
	while (count > grown.slot_count / 2)
		grown.slot_count *= 2;
	grown.items =
		(void **)rdt_alloc(heap, grown.slot_count * (sizeof(void *) + sizeof(uint32_t)));
	grown.hashes = (uint32_t *)(grown.items + grown.slot_count);
	for (size_t i = 0; i < index->slot_count; i++)
		if (index->hashes[i])
			rdt_index_add(&grown, index->hashes[i], index->items[i]);
	rdt_free((const void *)index->items);
	*index = grown;
}

/* Moves back the items that a search would no longer reach. */
static void vacate(struct rdt_index *index, size_t hole)
{
	size_t mask = index->slot_count - 1;

	for (size_t at = (hole + 1) & mask; index->hashes[at]; at = (at + 1) & mask) {
		if (((at - index->hashes[at]) & mask) < ((at - hole) & mask))
			continue;
		index->hashes[hole] = index->hashes[at];
		index->items[hole] = index->items[at];
		hole = at;
	}
	index->hashes[hole] = 0;
}

void rdt_index_remove(struct rdt_index *index, uint32_t hash, const void *item)
{
	size_t mask = index->slot_count - 1;

	for (size_t at = hash & mask; index->slot_count && index->hashes[at];
	     at = (at + 1) & mask) {
		if (index->items[at] == item) {
			vacate(index, at);
			return;
		}
	}
}
