/* Gives the members of an archive in any order, by opening it again where that is needed. */
#ifndef RDT_LOG_SOURCE_UNPACK_MEMBER_CURSOR_H
#define RDT_LOG_SOURCE_UNPACK_MEMBER_CURSOR_H

#include "log/source/input.h"
#include "log/source/unpack/unpack.h"

/* Set the first five, and leave the rest zero. */
struct rdt_member_cursor {
	struct rdt_heap *heap;
	void *self;
	struct rdt_unpacker *(*reopen)(void *self, struct rdt_heap *heap);
	struct rdt_inputs *members; /* in the order that they are read */
	size_t *room_bytes;         /* for holding those that are passed before their turn */

	struct rdt_heap *pass_heap;
	struct rdt_unpacker *unpacker;
	size_t at;
	struct rdt_input **by_index;
	size_t last_index;
};

/* The content of one of `members` that is not held, until the next call. NULL if it is gone. */
struct rdt_stream *rdt_member_cursor_seek(struct rdt_member_cursor *cursor,
                                          const struct rdt_input *input);

#endif
