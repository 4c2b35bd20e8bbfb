/* The lines that a kernel prints in and around a stack, told apart by their shape. */
#ifndef RDT_TRACK_STACK_LINE_H
#define RDT_TRACK_STACK_LINE_H

#include "track/stack/frame.h"
#include "util/value.h"
#include "util/vec.h"

enum rdt_stack_line_type {
	RDT_STACK_FOREIGN,   /* no part of a report */
	RDT_STACK_FILLER,    /* part of one, with nothing to learn: registers, markers, hints */
	RDT_STACK_FRAME,     /* sets `frame` */
	RDT_STACK_PC,        /* the instruction pointer, in the kernel; sets `frame` */
	RDT_STACK_LINK,      /* the link register; sets `frame` */
	RDT_STACK_TASK,      /* the scheduler's line on a task; sets `comm` and `pid` */
	RDT_STACK_CPU,       /* what this CPU runs; sets `comm`, `pid` and perhaps `release` */
	RDT_STACK_TAINT,     /* may set `release` */
	RDT_STACK_WORKQUEUE, /* sets `workqueue` and `work` */
	RDT_STACK_BEGIN,     /* frames follow */
	RDT_STACK_END_TRACE, /* as RDT_STACK_END, and printed only by an oops or a WARNING */
	RDT_STACK_END,       /* no more frames follow */
};

/* Its text is borrowed from the message. */
struct rdt_stack_line {
	enum rdt_stack_line_type type;
	struct rdt_frame frame;
	struct rdt_str comm, release, workqueue, work;
	int64_t pid;
};

/* `filler` has the starts of lines that are RDT_STACK_FILLER. */
void rdt_stack_line_parse(struct rdt_str message, const struct rdt_names *filler,
                          struct rdt_stack_line *line);

#endif
