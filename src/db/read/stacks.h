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

/* The key in t_frames of a report's lines. A merge or a redaction does not change it. */
static inline int64_t rdt_logged_stack_id(int64_t shape, int64_t line, int64_t time_us)
{
	const int64_t parts[] = { shape, line, time_us };
	uint64_t hash = 0;

	for (size_t i = 0; i < RDT_COUNT(parts); i++)
		hash = (hash ^ (uint64_t)parts[i]) * 0x9e3779b97f4a7c15U;
	return -1 - (int64_t)(hash >> 2);
}

/* The report's lines as they were logged. Empty if they were not kept. */
struct rdt_names rdt_read_logged_stack(struct rdt_heap *heap, struct rdt_model *model,
                                       const struct rdt_stack_row *stack);

#endif
