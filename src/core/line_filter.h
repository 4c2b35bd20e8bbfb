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
	 * Precedes the looks at the messages of `text`. Both return where the next thing of
	 * interest is, so that a message which ends before it needs no look; or NULL for anywhere.
	 */
	const char *(*survey)(void *state, struct rdt_str text);
	/* Adds the record's `hints`, as whole 8-byte words: none for a message of no interest. */
	const char *(*look)(void *state, struct rdt_str message, struct rdt_buf *hints);
};

#endif
