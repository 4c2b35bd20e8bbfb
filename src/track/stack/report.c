#include "track/stack/report.h"

/* The rest of an event's lines are left for frames. */
#define MAX_OTHER_LINES 8

void rdt_stack_report_reset(struct rdt_stack_report *report)
{
	rdt_free(report->fields);
	*report = (struct rdt_stack_report){
		.heap = report->heap,
		.text = { report->heap, report->text.ptr, 0, report->text.room },
		.lines = { report->lines.at, 0, report->lines.room },
		.frames = { report->frames.at, 0, report->frames.room },
		.repeats = 1,
		.pid = RDT_UNKNOWN,
	};
}

struct rdt_span rdt_stack_report_keep(struct rdt_stack_report *report, struct rdt_str text)
{
	struct rdt_span span = { report->text.len, text.len };

	rdt_buf_add(&report->text, text);
	return span;
}

static struct rdt_report_line keep_line(struct rdt_stack_report *report,
                                        const struct rdt_line *line)
{
	return (struct rdt_report_line){ line->at, rdt_stack_report_keep(report, line->text) };
}

void rdt_stack_report_add_line(struct rdt_stack_report *report, const struct rdt_line *line)
{
	if (report->lines.count < MAX_OTHER_LINES)
		rdt_vec_push(report->heap, &report->lines, keep_line(report, line));
}

static struct rdt_span part_of(struct rdt_span kept, struct rdt_str whole, struct rdt_str part)
{
	return (struct rdt_span){ kept.start + (part.len ? (size_t)(part.ptr - whole.ptr) : 0),
		                  part.len };
}

void rdt_stack_report_add_frame(struct rdt_stack_report *report, const struct rdt_line *line,
                                const struct rdt_frame *frame)
{
	struct rdt_report_frame kept = { .reliable = frame->reliable };

	if (report->frames.count == RDT_MAX_FRAMES) {
		report->cut_short = true;
		return;
	}
	kept.line = keep_line(report, line);
	kept.text = rdt_stack_report_keep(report, frame->text);
	kept.function = part_of(kept.text, frame->text, frame->function);
	kept.module = part_of(kept.text, frame->text, frame->module);
	rdt_vec_push(report->heap, &report->frames, kept);
}

void rdt_stack_report_add_fields(struct rdt_stack_report *report, const struct rdt_fields *fields)
{
	struct rdt_fields *had = report->fields;
	struct rdt_fields both = { 0 };

	if (!had) {
		report->fields = rdt_fields_clone(report->heap, fields);
		return;
	}
	rdt_vec_each(field, fields)
		rdt_fields_set(report->heap, &both, field->name, field->value);
	rdt_vec_each(field, had)
		rdt_fields_set(report->heap, &both, field->name, field->value);
	report->fields = rdt_fields_clone(report->heap, &both);
	rdt_free(both.at);
	rdt_free(had);
}
