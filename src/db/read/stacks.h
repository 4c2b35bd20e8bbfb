/* Reads reported stacks and their frames. db/read/cursor.h says how to step through them. */
#ifndef RDT_DB_READ_STACKS_H
#define RDT_DB_READ_STACKS_H

#include "db/read/cursor.h"

struct rdt_stack_row {
	struct rdt_row_place at;
	int64_t id, seconds;
	const char *kind, *signature, *wait, *wait_site;
	const char *comm;
	const char *task;         /* "COMM:PID", or as much of that as is known */
	const char *top_function; /* the innermost reliable; only of the latest stacks */
};

struct rdt_frame_row {
	int64_t stack_id, depth;
	const char *function, *module, *text;
	bool reliable;
};

/* Both give them in the order of the log. */
const struct rdt_stack_row *rdt_read_stacks(struct rdt_heap *heap, struct rdt_model *model);
const struct rdt_stack_row *rdt_read_latest_stacks(struct rdt_heap *heap, struct rdt_model *model,
                                                   size_t most);
/* Both give the innermost first, stack by stack. */
const struct rdt_frame_row *rdt_read_all_frames(struct rdt_heap *heap, struct rdt_model *model);
const struct rdt_frame_row *rdt_read_frames(struct rdt_heap *heap, struct rdt_model *model,
                                            int64_t stack_id);

#endif
