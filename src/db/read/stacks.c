#include "db/read/stacks.h"

#include <inttypes.h>

static const struct rdt_column stack_columns[] = {
	RDT_COLUMNS_OF_PLACE(rdt_stack_row),
	RDT_COLUMN(rdt_stack_row, id),
	RDT_COLUMN(rdt_stack_row, seconds),
	RDT_COLUMN(rdt_stack_row, kind),
	RDT_COLUMN(rdt_stack_row, signature),
	RDT_COLUMN(rdt_stack_row, wait),
	RDT_COLUMN(rdt_stack_row, wait_site),
	RDT_COLUMN(rdt_stack_row, comm),
	RDT_COLUMN_AS(rdt_stack_row, task, "coalesce(comm || ':' || pid, comm, 'pid ' || pid)"),
	RDT_COLUMN(rdt_stack_row, top_function),
	{ 0 },
};

static const struct rdt_column frame_columns[] = {
	RDT_COLUMN(rdt_frame_row, stack_id),
	RDT_COLUMN(rdt_frame_row, depth),
	RDT_COLUMN(rdt_frame_row, function),
	RDT_COLUMN(rdt_frame_row, module),
	RDT_COLUMN(rdt_frame_row, text),
	RDT_COLUMN(rdt_frame_row, reliable),
	{ 0 },
};

#define STACKS stack_columns, sizeof(struct rdt_stack_row)
#define FRAMES frame_columns, sizeof(struct rdt_frame_row)

const struct rdt_stack_row *rdt_read_stacks(struct rdt_heap *heap, struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, STACKS,
	                       "(SELECT *, NULL AS top_function FROM stacks) ORDER BY id");
}

const struct rdt_stack_row *rdt_read_latest_stacks(struct rdt_heap *heap, struct rdt_model *model,
                                                   size_t most)
{
	return rdt_cursor_open(heap, model, STACKS,
	                       "(SELECT *, (SELECT function FROM frames WHERE stack_id = s.id AND"
	                       " reliable ORDER BY depth LIMIT 1) AS top_function"
	                       " FROM stacks s ORDER BY id DESC LIMIT %zu) ORDER BY id",
	                       most);
}

const struct rdt_frame_row *rdt_read_all_frames(struct rdt_heap *heap, struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, FRAMES, "frames ORDER BY stack_id, depth");
}

const struct rdt_frame_row *rdt_read_frames(struct rdt_heap *heap, struct rdt_model *model,
                                            int64_t stack_id)
{
	return rdt_cursor_open(heap, model, FRAMES,
	                       "frames WHERE stack_id = %" PRId64 " ORDER BY depth", stack_id);
}
