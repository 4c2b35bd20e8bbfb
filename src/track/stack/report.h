/*
 * In: a kernel's reports of crashes, warnings and hung tasks, line by line.
 * Out: rows of the `stacks` and `frames` views, and a `stack` event for each report.
 * Uses: rules, db, core, util.
 */
#ifndef RDT_TRACK_STACK_REPORT_H
#define RDT_TRACK_STACK_REPORT_H

#include "track/stack/knowledge.h"
#include "track/stack/line.h"
#include "track/trackers.h"
#include "util/arena.h"

enum rdt_stack_stage {
	RDT_IN_HEADER, /* no trace yet */
	RDT_IN_TRACE,
	RDT_IN_TRAILER, /* past the end marker: only a blocker line or repeated registers belong */
};

/* Its buffers are used again by the next report. */
struct rdt_stack_report {
	struct rdt_heap *heap;
	struct rdt_arena text;
	RDT_VEC(struct rdt_line) lines; /* the headline, then others that are not frames */
	RDT_VEC(struct rdt_frame) frames;
	RDT_VEC(struct rdt_line) frame_lines; /* one for each frame */
	struct rdt_fields *fields;            /* of its headlines; may be NULL */
	const char *kind;
	enum rdt_stack_stage stage;
	bool in_preamble; /* its frames so far only stand in for a trace that may be cut off */
	bool top_is_pc;   /* its only reliable frame so far came from a register */
	bool has_task_line;
	bool has_pc;    /* it shows a kernel instruction pointer */
	bool end_trace; /* it ended as an oops or a WARNING does */
	bool from_proc; /* its first frame is as /proc/PID/stack shows it */
	bool sleeping;
	bool may_sleep; /* nothing but its frames tells whether it does */
	uint32_t caller;
	uint64_t repeats;
	int64_t pid;
	struct rdt_str comm, workqueue, work;
	bool cut_short; /* it had more than RDT_MAX_FRAMES */
	/* Every line since the headline, with line ends. Those past `own_bytes` may be others'. */
	struct rdt_buf logged;
	size_t own_bytes;
	uint64_t logged_order; /* of the last of them */
};

void rdt_stack_report_reset(struct rdt_stack_report *report);
void rdt_stack_report_add_line(struct rdt_stack_report *report, const struct rdt_line *line);
/* A line that is not known to be its own counts only if one that is comes later. */
void rdt_stack_report_log(struct rdt_stack_report *report, const struct rdt_line *line,
                          bool is_own);
void rdt_stack_report_add_headline(struct rdt_stack_report *report, const struct rdt_event *event);
/* A field that the report has already keeps its value. */
void rdt_stack_report_add_field(struct rdt_stack_report *report, struct rdt_field field);
void rdt_stack_report_read_clues(struct rdt_stack_report *report,
                                 const struct rdt_stack_knowledge *knowledge,
                                 struct rdt_str message);
/* Takes what a line of its own shows. */
void rdt_stack_report_take(struct rdt_stack_report *report, const struct rdt_stack_line *line,
                           const struct rdt_line *source);
bool rdt_stack_report_is_other_task(const struct rdt_stack_report *report, int64_t pid);
/* True of a line that can only be part of a later report, such as a sysrq dump. */
bool rdt_stack_report_ends_before(const struct rdt_stack_report *report,
                                  const struct rdt_stack_line *line);

struct rdt_stack_publisher;

struct rdt_stack_publisher *rdt_stack_publisher_new(const struct rdt_stack_knowledge *knowledge,
                                                    const struct rdt_tracker_context *context);
/* Stores a finished report, and emits its `stack` event. */
void rdt_stack_publish(struct rdt_stack_publisher *publisher, struct rdt_scope *scope,
                       const struct rdt_stack_report *report);

#endif
