/* Growing arrays. A zeroed one is empty. The macros evaluate their arguments more than once. */
#ifndef RDT_UTIL_VEC_H
#define RDT_UTIL_VEC_H

#include "util/str.h"

#include <stdlib.h>

#define RDT_VEC(type)                                                                              \
	struct {                                                                                   \
		type *at;                                                                          \
		size_t count, room;                                                                \
	}

static inline void *rdt_vec_grow(struct rdt_heap *heap, void *at, size_t *room, size_t item_bytes)
{
	/* Many an array of large items never gets a second. */
	size_t wanted = *room ? *room * 2 : item_bytes > 64 ? 1 : 8;

	at = rdt_realloc(heap, at, wanted * item_bytes);
	*room = wanted;
	return at;
}

#define rdt_vec_push(heap, vec, ...)                                                               \
	do {                                                                                       \
		if ((vec)->count == (vec)->room)                                                   \
			(vec)->at = rdt_vec_grow((heap), (vec)->at, &(vec)->room,                  \
			                         sizeof(__typeof__(*(vec)->at)));                  \
		(vec)->at[(vec)->count] = (__VA_ARGS__);                                           \
		(vec)->count++;                                                                    \
	} while (0)

/* `item` points at each element in turn. The body must not grow the array. */
#define rdt_vec_each(item, vec)                                                                    \
	for (__typeof__(*(vec)->at) *item = (vec)->at; item && item < (vec)->at + (vec)->count;    \
	     item++)

/* qsort() may not be given the NULL of an empty array. */
#define rdt_vec_sort(vec, compare)                                                                 \
	((vec)->at                                                                                 \
	         ? qsort((void *)(vec)->at, (vec)->count, sizeof(__typeof__(*(vec)->at)), compare) \
	         : (void)0)

/* Gives a copied array items of its own, which can then be changed without the original's. */
#define rdt_vec_unshare(heap, vec)                                                                 \
	((vec)->room = (vec)->count,                                                               \
	 (vec)->at = rdt_copy_items((heap), (vec)->at, (vec)->count * sizeof(*(vec)->at)))
/* NULL for no bytes. */
void *rdt_copy_items(struct rdt_heap *heap, const void *items, size_t bytes);

struct rdt_names {
	const char **at;
	size_t count, room;
};

bool rdt_names_have(const struct rdt_names *names, const char *name);
/* Whether one of the globs matches the text. */
bool rdt_names_match(const struct rdt_names *globs, struct rdt_str text);
/* In the order of strcmp(). */
void rdt_names_sort(struct rdt_names *names);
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
