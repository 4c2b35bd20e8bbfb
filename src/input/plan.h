/* Decides in what order inputs are read, and which host each one stands for. */
#ifndef RDT_INPUT_PLAN_H
#define RDT_INPUT_PLAN_H

#include "input/names.h"
#include "util/vec.h"

/* The path that stands for standard input. */
#define RDT_STDIN_PATH "-"

struct rdt_input {
	const char *path;      /* as the report names it */
	struct rdt_str folder; /* with its last slash */
	struct rdt_log_name name;
	bool in_sosreport;
	bool is_trace;

	/* Of a member of an archive. */
	size_t member;       /* its index, from 1 */
	struct rdt_str held; /* its content, or a NULL pointer if that did not fit in memory */

	/* Set by the plan. */
	const char *host; /* NULL when there is only one */
	size_t history;   /* the same for the rotations of one file */
};

struct rdt_inputs {
	struct rdt_input *at;
	size_t count, room;
};

/* Whether its path leads to it: it is no member of an archive, nor standard input. */
static inline bool rdt_input_is_named_file(const struct rdt_input *input)
{
	return !input->member && !input->held.ptr && strcmp(input->path, RDT_STDIN_PATH) != 0;
}

/* An input with all that its path says. It borrows the path. */
struct rdt_input rdt_input_at(const char *path);
/*
 * Keeps the order, except that the logs of one machine come together, and the rotations of one
 * file oldest first. A host is named by its file's stem, its folder or both: whichever first tells
 * the machines apart. A trace goes with the only machine of its folder, or the only one of all.
 */
void rdt_inputs_plan(struct rdt_heap *heap, struct rdt_inputs *inputs);

#endif
