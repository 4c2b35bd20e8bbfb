/* Lets the threads that read a log ask the rules which of its lines matter. */
#ifndef RDT_CORE_LINE_FILTER_H
#define RDT_CORE_LINE_FILTER_H

#include "util/str.h"

/* Looks at messages ahead of their records. */
struct rdt_line_filter {
	void *self;
	/* What one thread needs, on its own heap; for the reader's thread that is NULL. */
	void *(*open)(void *self, struct rdt_heap *heap);
	/*
	 * Searches `text` in one pass, before `look` is called for its messages. Both return the
	 * next place where a pattern may match, so earlier messages need no `look`; NULL if that is
	 * unknown.
	 */
	const char *(*prescan)(void *state, struct rdt_str text);
	/* Adds the record's `hints`, as whole 8-byte words: none for a message of no interest. */
	const char *(*look)(void *state, struct rdt_str message, struct rdt_buf *hints);
};

#endif
