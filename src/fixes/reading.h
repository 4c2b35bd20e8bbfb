/* What the files of this folder need to read a commit's message or a log's line. */
#ifndef RDT_FIXES_READING_H
#define RDT_FIXES_READING_H

#include "rules/knowledge/fixes.h"
#include "util/cursor.h"

enum rdt_quoted_type {
	RDT_QUOTED_OTHER,   /* no part of a kernel's report, or its headline */
	RDT_QUOTED_FILLER,  /* registers and the like */
	RDT_QUOTED_TASK,    /* names the task, and perhaps the kernel */
	RDT_QUOTED_BEGIN,   /* frames follow */
	RDT_QUOTED_POINTER, /* the instruction pointer */
	RDT_QUOTED_FRAME,
};

/* Borrows from the line. */
struct rdt_quoted_line {
	enum rdt_quoted_type type;
	struct rdt_str function; /* empty for a frame that is stale, or inlined */
	struct rdt_str work;     /* the function on a "Workqueue:" line */
	struct rdt_str release;
	bool in_module;
};

/* Bits: what the rules on stacks say of a function. */
enum rdt_function_trait {
	RDT_FUNCTION_PLUMBING = 1,
	RDT_FUNCTION_SHARED = 2,
	RDT_FUNCTION_RDMA = 4,
};

/* The pipeline's own parsers, which this folder may not include. */
struct rdt_log_parser {
	const void *self;
	/* Without the line's prefixes. */
	struct rdt_str (*message)(struct rdt_str line);
	struct rdt_quoted_line (*stack_line)(const void *self, struct rdt_str message);
	unsigned (*traits)(const void *self, struct rdt_str function);
};

struct rdt_fix_reading {
	struct rdt_fix_knowledge knowledge;
	struct rdt_log_parser parser;
	void (*warn)(void *listener, const char *message);
	void *listener;
};

/* Takes the next line off `text`, without its end. False when there is none. */
static inline bool rdt_next_line(struct rdt_str *text, struct rdt_str *line)
{
	if (!text->len)
		return false;
	*line = rdt_take_line(text);
	line->len -= rdt_ends_with(*line, "\r");
	return true;
}

#endif
