/* What is often done with a map or an array. */
#ifndef RDT_UTIL_CONTAINERS_H
#define RDT_UTIL_CONTAINERS_H

#include "util/map_entry.h"
#include "util/vec.h"

/* For a map that is used as a set. Returns whether the key is new. */
bool rdt_map_add(struct rdt_map *set, struct rdt_str key);
/* Numbers the keys from 0, in the order in which they first come. */
size_t rdt_map_number(struct rdt_map *map, struct rdt_str key);

/* Gives a copied array items of its own, which can then be changed without the original's. */
#define rdt_vec_unshare(heap, vec)                                                                 \
	((vec)->room = (vec)->count,                                                               \
	 (vec)->at = rdt_copy_items((heap), (vec)->at, (vec)->count * sizeof(*(vec)->at)))
/* NULL for no bytes. */
void *rdt_copy_items(struct rdt_heap *heap, const void *items, size_t bytes);

/* Does nothing for NULL. */
void rdt_names_add_once(struct rdt_heap *heap, struct rdt_names *names, const char *name);
void rdt_names_printf(struct rdt_heap *heap, struct rdt_names *names, const char *format, ...)
	RDT_PRINTF(3, 4);

struct rdt_numbers {
	int64_t *at;
	size_t count, room;
};

/* The lowest first. */
void rdt_numbers_sort(struct rdt_numbers *numbers);

#endif
