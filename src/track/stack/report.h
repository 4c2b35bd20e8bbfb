/* One report as it is gathered, and how it reaches the model and the rules. */
#ifndef RDT_TRACK_STACK_REPORT_H
#define RDT_TRACK_STACK_REPORT_H

#include "track/stack/knowledge.h"
#include "track/trackers.h"

#define RDT_MAX_REPORT_LINES 24

/* A piece of a report's `text`, which moves as it grows. */
struct rdt_span {
	size_t start, len;
};

struct rdt_report_line {
	struct rdt_place at;
	struct rdt_span text;
};

struct rdt_report_frame {
	struct rdt_report_line line;
	struct rdt_span text, function, module;
	bool reliable;
};

/* Its buffers are used again by the next report. */
struct rdt_stack_report {
	struct rdt_heap *heap;
	struct rdt_buf text;
	RDT_VEC(struct rdt_report_line) lines; /* the headline, then others that are not frames */
	RDT_VEC(struct rdt_report_frame) frames;
	struct rdt_fields *fields; /* of its headlines; may be NULL */
	const char *kind;
	bool has_pc;    /* it shows a kernel instruction pointer */
	bool end_trace; /* it ended as an oops or a WARNING does */
	bool sleeping;
	uint32_t caller;
	uint64_t repeats;
	int64_t pid;
	struct rdt_span comm, workqueue, work;
	bool cut_short; /* it had more than RDT_MAX_FRAMES */
};

void rdt_stack_report_reset(struct rdt_stack_report *report);
struct rdt_span rdt_stack_report_keep(struct rdt_stack_report *report, struct rdt_str text);
void rdt_stack_report_add_line(struct rdt_stack_report *report, const struct rdt_line *line);
void rdt_stack_report_add_frame(struct rdt_stack_report *report, const struct rdt_line *line,
                                const struct rdt_frame *frame);
/* Fields that the report has already keep their values. */
void rdt_stack_report_add_fields(struct rdt_stack_report *report, const struct rdt_fields *fields);

static inline struct rdt_str rdt_stack_report_text(const struct rdt_stack_report *report,
                                                   struct rdt_span span)
{
	return (struct rdt_str){ rdt_buf_str(&report->text).ptr + span.start, span.len };
}

struct rdt_stack_publisher;

struct rdt_stack_publisher *rdt_stack_publisher_new(const struct rdt_stack_knowledge *knowledge,
                                                    const struct rdt_tracker_context *context);
/* Stores a finished report, and emits its `stack` event. */
void rdt_stack_publish(struct rdt_stack_publisher *publisher, struct rdt_scope *scope,
                       const struct rdt_stack_report *report);

#endif
