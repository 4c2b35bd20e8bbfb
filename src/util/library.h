/*
 * A shared library that is loaded when it is first needed. Linking libgit2 would load its libraries
 * for TLS, SSH and Kerberos at each start, which adds a quarter to the time of a small log.
 *
 * CALLS(X) is a macro that applies X to each function that is used. They become the members of
 * `table`, which may be called after table_load(heap). A static program has them linked in.
 */
#ifndef RDT_UTIL_LIBRARY_H
#define RDT_UTIL_LIBRARY_H

#include "util/heap.h"

#define RDT_LIBRARY_MEMBER(name) __typeof__(name) *(name);
#define RDT_DECLARE_LIBRARY(table, CALLS)                                                          \
	extern struct table {                                                                      \
		CALLS(RDT_LIBRARY_MEMBER)                                                          \
	}(table);                                                                                  \
	void table##_load(struct rdt_heap *heap)

#ifdef RDT_STATIC
#define RDT_LIBRARY_ADDRESS(name) name,
#define RDT_DEFINE_LIBRARY(table, CALLS, file)                                                     \
	void table##_load(struct rdt_heap *heap)                                                   \
	{                                                                                          \
		(void)heap;                                                                        \
	}                                                                                          \
	struct table table = { CALLS(RDT_LIBRARY_ADDRESS) }
#else
#define RDT_LIBRARY_NAME(name) #name,
#define RDT_DEFINE_LIBRARY(table, CALLS, file)                                                     \
	void table##_load(struct rdt_heap *heap)                                                   \
	{                                                                                          \
		static const char *const names[] = { CALLS(RDT_LIBRARY_NAME) };                    \
                                                                                                   \
		rdt_library_load(heap, file, names, RDT_COUNT(names), &(table));                   \
	}                                                                                          \
	struct table table
#endif

/* Fills `table` with the functions' addresses, once, on whichever thread. Raises if it cannot. */
void rdt_library_load(struct rdt_heap *heap, const char *file, const char *const *names,
                      size_t count, void *table);

#endif
