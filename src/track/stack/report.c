/* Builds up one report from its lines. */
#include "track/stack/report.h"

#include "util/cursor.h"

/* The rest of an event's lines are left for frames. */
#define MAX_OTHER_LINES 8
#define MAX_LOGGED_BYTES 65536

void rdt_stack_report_reset(struct rdt_stack_report *report)
{
	rdt_free(report->fields);
	report->text.heap = report->heap;
	report->logged.heap = report->heap;
	report->logged.len = 0;
	rdt_arena_reset(&report->text);
	*report = (struct rdt_stack_report){
		.heap = report->heap,
		.text = report->text,
		.lines = { report->lines.at, 0, report->lines.room },
		.frames = { report->frames.at, 0, report->frames.room },
		.frame_lines = { report->frame_lines.at, 0, report->frame_lines.room },
		.logged = report->logged,
		.repeats = 1,
		.pid = RDT_UNKNOWN,
	};
}

static struct rdt_str keep(struct rdt_stack_report *report, struct rdt_str text)
{
	return (struct rdt_str){ rdt_arena_copy(&report->text, text), text.len };
}

static struct rdt_line keep_line(struct rdt_stack_report *report, const struct rdt_line *line)
{
	return (struct rdt_line){ line->at, keep(report, line->text) };
}

void rdt_stack_report_add_line(struct rdt_stack_report *report, const struct rdt_line *line)
{
	rdt_stack_report_log(report, line, true);
	if (report->lines.count < MAX_OTHER_LINES)
		rdt_vec_push(report->heap, &report->lines, keep_line(report, line));
}

void rdt_stack_report_log(struct rdt_stack_report *report, const struct rdt_line *line, bool is_own)
{
	if (line->at.order > report->logged_order &&
	    report->logged.len + line->text.len < MAX_LOGGED_BYTES) {
		rdt_buf_add(&report->logged, line->text);
		rdt_buf_putc(&report->logged, '\n');
		report->logged_order = line->at.order;
	}
	if (is_own)
		report->own_bytes = report->logged.len;
}

/* Where `part` of `whole` lies in a copy of that. */
static struct rdt_str part_of(struct rdt_str copy, struct rdt_str whole, struct rdt_str part)
{
	return (struct rdt_str){ copy.ptr + (part.len ? part.ptr - whole.ptr : 0), part.len };
}

static void push_frame(struct rdt_stack_report *report, const struct rdt_line *line,
                       const struct rdt_frame *frame)
{
	struct rdt_frame kept = { .reliable = frame->reliable };

	if (report->frames.count == RDT_MAX_FRAMES) {
		report->cut_short = true;
		return;
	}
	rdt_vec_push(report->heap, &report->frame_lines, keep_line(report, line));
	kept.text = keep(report, frame->text);
	kept.function = part_of(kept.text, frame->text, frame->function);
	kept.module = part_of(kept.text, frame->text, frame->module);
	rdt_vec_push(report->heap, &report->frames, kept);
}

/* Fields that the report has already keep their values. */
static void add_fields(struct rdt_stack_report *report, const struct rdt_fields *fields)
{
	struct rdt_fields *had = report->fields;
	struct rdt_fields both = { 0 };

	if (!had) {
		report->fields = rdt_fields_clone(report->heap, fields);
		return;
	}
	rdt_fields_assign(report->heap, &both, fields);
	rdt_vec_each(field, had)
		rdt_fields_set(report->heap, &both, field->name, field->value);
	report->fields = rdt_fields_clone(report->heap, &both);
	rdt_free(both.at);
	rdt_free(had);
}

static void name_task(struct rdt_stack_report *report, struct rdt_str comm, int64_t pid)
{
	if (!report->comm.len)
		report->comm = keep(report, comm);
	if (report->pid == RDT_UNKNOWN)
		report->pid = pid;
}

void rdt_stack_report_add_field(struct rdt_stack_report *report, struct rdt_field field)
{
	add_fields(report, &(struct rdt_fields){ .at = &field, .count = 1 });
}

void rdt_stack_report_add_headline(struct rdt_stack_report *report, const struct rdt_event *event)
{
	for (size_t i = 0; i < event->line_count; i++)
		rdt_stack_report_add_line(report, &event->lines[i]);
	add_fields(report, event->fields);
	name_task(report, rdt_fields_get(event->fields, "comm").text,
	          rdt_value_int(rdt_fields_get(event->fields, "pid")));
}

bool rdt_stack_report_is_other_task(const struct rdt_stack_report *report, int64_t pid)
{
	return pid != RDT_UNKNOWN && report->pid != RDT_UNKNOWN && pid != report->pid;
}

/*
 * The instruction pointer is the top frame. x86 prints it up to three times, and other
 * architectures begin the trace with it. Further down it names the code that was interrupted.
 */
static void add_frame(struct rdt_stack_report *report, const struct rdt_stack_line *line,
                      const struct rdt_line *source)
{
	bool is_repeat = report->frames.count &&
	                 rdt_str_equal(line->frame.function, report->frames.at[0].function);

	if (report->stage == RDT_IN_TRAILER)
		return;
	if (line->type != RDT_STACK_FRAME) {
		report->has_pc = true;
		if (is_repeat || (line->type == RDT_STACK_LINK && report->frames.count))
			return;
		report->top_is_pc = !report->frames.count;
	} else {
		if (!report->in_preamble)
			report->stage = RDT_IN_TRACE;
		is_repeat = is_repeat && report->top_is_pc && line->frame.reliable;
		if (line->frame.reliable)
			report->top_is_pc = false;
		if (is_repeat)
			return;
	}
	push_frame(report, source, &line->frame);
}

bool rdt_stack_report_ends_before(const struct rdt_stack_report *report,
                                  const struct rdt_stack_line *line)
{
	switch (line->type) {
	case RDT_STACK_TASK:
		return report->stage != RDT_IN_HEADER || report->has_task_line ||
		       rdt_stack_report_is_other_task(report, line->pid);
	case RDT_STACK_CPU:
		return report->stage != RDT_IN_HEADER || report->sleeping;
	case RDT_STACK_BEGIN:
		return report->stage != RDT_IN_HEADER;
	default:
		return false;
	}
}

void rdt_stack_report_take(struct rdt_stack_report *report, const struct rdt_stack_line *line,
                           const struct rdt_line *source)
{
	if (report->in_preamble && (line->type == RDT_STACK_CPU || line->type == RDT_STACK_BEGIN)) {
		report->in_preamble = false;
		report->frames.count = report->frame_lines.count = 0;
	}
	switch (line->type) {
	case RDT_STACK_FRAME:
	case RDT_STACK_PC:
	case RDT_STACK_LINK:
		add_frame(report, line, source);
		break;
	case RDT_STACK_TASK:
	case RDT_STACK_CPU:
		report->has_task_line = true;
		name_task(report, line->comm, line->pid);
		rdt_stack_report_add_line(report, source);
		break;
	case RDT_STACK_WORKQUEUE:
		if (report->stage != RDT_IN_HEADER || report->workqueue.len || report->work.len)
			break;
		report->workqueue = keep(report, line->workqueue);
		report->work = keep(report, line->work);
		rdt_stack_report_add_line(report, source);
		break;
	case RDT_STACK_BEGIN:
		report->stage = RDT_IN_TRACE;
		break;
	case RDT_STACK_END_TRACE:
	case RDT_STACK_END:
		report->end_trace |= line->type == RDT_STACK_END_TRACE;
		report->stage = RDT_IN_TRAILER;
		break;
	default:
		break;
	}
}

void rdt_stack_report_read_clues(struct rdt_stack_report *report,
                                 const struct rdt_stack_knowledge *knowledge,
                                 struct rdt_str message)
{
	if (!rdt_names_have(&knowledge->clue_kinds, report->kind))
		return;
	rdt_vec_each(clue, &knowledge->clues) {
		struct rdt_str text = rdt_str_of(clue->text);
		const char *found = rdt_find(message, text);

		if (!found)
			continue;
		struct rdt_str rest =
			rdt_str_skip(message, (size_t)(found - message.ptr) + text.len);
		struct rdt_str value = clue->value ? rdt_str_of(clue->value)
		                                   : rdt_str_take_while(&rest, rdt_is_word);

		rdt_stack_report_add_field(report,
		                           (struct rdt_field){ clue->field, rdt_text(value) });
	}
}
