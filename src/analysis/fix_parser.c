#include "analysis/fix_parser.h"

#include "log/format/prefix.h"
#include "rules/rule.h"
#include "track/stack/knowledge.h"
#include "track/stack/line.h"
#include "track/trackers.h"

static struct rdt_str message_of(struct rdt_str line)
{
	struct rdt_str host;

	return rdt_prefix_split(line, &host);
}

static enum rdt_quoted_type type_of(enum rdt_stack_line_type type)
{
	switch (type) {
	case RDT_STACK_FOREIGN:
		return RDT_QUOTED_OTHER;
	case RDT_STACK_FRAME:
		return RDT_QUOTED_FRAME;
	case RDT_STACK_PC:
	case RDT_STACK_LINK:
		return RDT_QUOTED_POINTER;
	case RDT_STACK_TASK:
	case RDT_STACK_CPU:
		return RDT_QUOTED_TASK;
	case RDT_STACK_BEGIN:
		return RDT_QUOTED_BEGIN;
	default:
		return RDT_QUOTED_FILLER;
	}
}

static struct rdt_quoted_line stack_line_of(const void *self, struct rdt_str message)
{
	const struct rdt_stack_knowledge *knowledge = self;
	struct rdt_stack_line line;

	rdt_stack_line_parse(message, &knowledge->filler, &line);

	struct rdt_quoted_line quoted = { .type = type_of(line.type), .release = line.release };
	bool has_frame = quoted.type == RDT_QUOTED_FRAME || quoted.type == RDT_QUOTED_POINTER;

	/* A kernel's own log shows no inlined function. */
	if (has_frame && line.frame.reliable && !rdt_find(message, RDT_STR("[inline]")) &&
	    !rdt_find(message, RDT_STR("(inlined)"))) {
		quoted.function = line.frame.function;
		quoted.in_module = line.frame.module.len;
	}
	if (line.type == RDT_STACK_WORKQUEUE)
		quoted.work = line.work;
	return quoted;
}

static unsigned traits_of(const void *self, struct rdt_str function)
{
	const struct rdt_stack_knowledge *knowledge = self;
	unsigned traits = 0;

	if (rdt_names_match(&knowledge->plumbing, function) ||
	    rdt_names_match(&knowledge->entries, function) ||
	    rdt_names_match(&knowledge->interrupts, function))
		traits |= RDT_FUNCTION_PLUMBING;
	if (rdt_names_match(&knowledge->shared, function))
		traits |= RDT_FUNCTION_SHARED;
	if (rdt_names_match(&knowledge->rdma_functions, function))
		traits |= RDT_FUNCTION_RDMA;
	rdt_vec_each(subsystem, &knowledge->subsystems)
		if (rdt_names_match(&subsystem->functions, function))
			traits |= RDT_FUNCTION_RDMA;
	return traits;
}

struct rdt_log_parser rdt_fix_parser(const struct rdt_ruleset *rules)
{
	size_t tracker = 0;

	while (rdt_trackers[tracker] != &rdt_stack_tracker)
		tracker++;
	return (struct rdt_log_parser){ rules->knowledge[tracker], message_of, stack_line_of,
		                        traits_of };
}
