#include "log/source/unpack/member_cursor.h"

static void index_members(struct rdt_member_cursor *cursor)
{
	rdt_vec_each(input, cursor->members)
		if (input->member > cursor->last_index)
			cursor->last_index = input->member;
	cursor->by_index = (struct rdt_input **)rdt_alloc(
		cursor->heap, (cursor->last_index + 1) * sizeof(struct rdt_input *));
	rdt_vec_each(input, cursor->members)
		cursor->by_index[input->member] = input;
}

/* Otherwise each node whose files are stored in another order would cost a pass of its own. */
static void hold(struct rdt_member_cursor *cursor, struct rdt_input *input,
                 struct rdt_stream *content)
{
	struct rdt_buf copy = { .heap = cursor->heap };

	if (input->held.ptr || input->unread || !input->bytes || input->bytes > *cursor->room_bytes)
		return;
	rdt_buf_reserve(&copy, (size_t)input->bytes);
	if (rdt_stream_copy(content, &copy, (size_t)input->bytes) && !*content->damage) {
		input->held = rdt_buf_str(&copy);
		*cursor->room_bytes -= copy.len;
	} else {
		rdt_buf_free(&copy);
	}
}

struct rdt_stream *rdt_member_cursor_seek(struct rdt_member_cursor *cursor,
                                          const struct rdt_input *input)
{
	const struct rdt_member *member;

	if (!cursor->by_index)
		index_members(cursor);
	if (!cursor->unpacker || cursor->at >= input->member) {
		rdt_heap_free(cursor->pass_heap);
		cursor->pass_heap = rdt_heap_child(cursor->heap);
		cursor->unpacker = cursor->reopen(cursor->self, cursor->pass_heap);
	}
	while ((member = rdt_unpack_next(cursor->unpacker))) {
		struct rdt_input *passed = cursor->by_index[member->index];

		cursor->at = member->index;
		if (passed == input)
			return member->content;
		if (passed && passed > input)
			hold(cursor, passed, member->content);
	}
	cursor->at = SIZE_MAX;
	return NULL;
}
