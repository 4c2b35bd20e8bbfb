/* Turns a finished report into rows of the model and a `stack` event. */
#include "db/read/stacks.h"
#include "rules/rule.h"
#include "track/evidence.h"
#include "track/stack/report.h"
#include "util/cursor.h"
#include "util/map.h"

#include <inttypes.h>

/* Past this many the cache starts afresh. A shape that comes again then replaces its own rows. */
#define MAX_CACHED_SHAPES 4096
/*
 * The reports whose lines are stored: of each shape in a boot, and in all. Repeats stop earlier, to
 * leave room for new shapes.
 */
#define MAX_LOGGED_OF_SHAPE 8
#define MAX_LOGGED_FOR_REPEAT 250
#define MAX_LOGGED 1000

/* What follows from a list of frames, worked out once for all reports that show it. */
struct shape {
	int64_t id;
	struct rdt_stack_reading reading;
	const char *functions; /* the reliable ones; NULL if there are none */
	const char *signature;
	uint32_t scope, logged; /* how many of its reports in that boot have their lines stored */
};

struct rdt_stack_publisher {
	const struct rdt_stack_knowledge *knowledge;
	struct rdt_tracker_context context;
	struct rdt_table *stacks_table, *frames_table;
	struct rdt_map shapes; /* on a heap of its own */
	size_t logged;

	/* Of the current report. */
	struct rdt_event_lines lines;
	struct rdt_fields fields;
	uint64_t name_bits; /* a name whose bit is clear is not among the fields */
	struct rdt_buf task;
};

struct rdt_stack_publisher *rdt_stack_publisher_new(const struct rdt_stack_knowledge *knowledge,
                                                    const struct rdt_tracker_context *context)
{
	struct rdt_stack_publisher *publisher = RDT_NEW(context->heap, struct rdt_stack_publisher);

	publisher->knowledge = knowledge;
	publisher->context = *context;
	publisher->stacks_table = rdt_model_table(context->model, "t_stacks");
	publisher->frames_table = rdt_model_table(context->model, "t_frames");
	publisher->task.heap = context->heap;
	return publisher;
}

/* Identifies a list of frames. */
static int64_t shape_id(const struct rdt_stack_report *report)
{
	uint64_t hash = 0;

	rdt_vec_each(frame, &report->frames)
		hash = rdt_quick_hash(hash + frame->reliable, frame->text);
	return (int64_t)(hash >> 1);
}

static struct shape *add_shape(struct rdt_stack_publisher *publisher,
                               const struct rdt_stack_report *report, int64_t id)
{
	struct rdt_heap *heap = publisher->shapes.heap;
	struct shape *shape = RDT_NEW(heap, struct shape);
	struct rdt_buf functions = { .heap = heap };

	shape->id = id;
	shape->reading =
		rdt_stack_read(publisher->knowledge, heap, report->frames.at, report->frames.count);
	for (size_t i = 0; i < report->frames.count; i++) {
		const struct rdt_frame *frame = &report->frames.at[i];

		RDT_PUT(publisher->frames_table, rdt_int(id), rdt_int((int64_t)i),
		        rdt_text(frame->function), rdt_nonempty(frame->module),
		        rdt_int(frame->reliable), rdt_text(frame->text));
		if (!frame->reliable)
			continue;
		if (functions.len)
			rdt_buf_putc(&functions, ' ');
		rdt_buf_add(&functions, frame->function);
	}
	if (functions.len) {
		shape->functions = rdt_buf_cstr(&functions);
		shape->signature = rdt_format(heap, "%016" PRIx64,
		                              rdt_hash(RDT_HASH_START, rdt_buf_str(&functions)));
	}
	return shape;
}

static struct shape *find_shape(struct rdt_stack_publisher *publisher,
                                const struct rdt_stack_report *report)
{
	int64_t id = shape_id(report);
	struct shape *shape = rdt_map_get(&publisher->shapes, RDT_BYTES(id));

	if (!shape) {
		rdt_map_make_room(&publisher->shapes, publisher->context.heap, MAX_CACHED_SHAPES);
		shape = add_shape(publisher, report, id);
		rdt_map_put(&publisher->shapes, RDT_BYTES(id), shape);
	}
	return shape;
}

static void set(struct rdt_stack_publisher *publisher, const char *name, struct rdt_value value)
{
	uint64_t bit = rdt_name_bit(name);

	if (value.type == RDT_NULL)
		return;
	if (publisher->name_bits & bit)
		rdt_fields_set(publisher->context.heap, &publisher->fields, name, value);
	else
		rdt_vec_push(publisher->context.heap, &publisher->fields,
		             (struct rdt_field){ name, value });
	publisher->name_bits |= bit;
}

static void set_task_fields(struct rdt_stack_publisher *publisher,
                            const struct rdt_stack_report *report)
{
	set(publisher, "comm", rdt_nonempty(report->comm));
	set(publisher, "pid", rdt_int_or_null(report->pid));
	set(publisher, "workqueue", rdt_nonempty(report->workqueue));
	set(publisher, "work", rdt_nonempty(report->work));
	if (!report->comm.len || report->pid == RDT_UNKNOWN)
		return;
	publisher->task.len = 0;
	rdt_buf_add(&publisher->task, report->comm);
	rdt_buf_putc(&publisher->task, ':');
	rdt_buf_int(&publisher->task, report->pid);
	set(publisher, "task", rdt_text(rdt_buf_str(&publisher->task)));
}

static bool is_sleeping(const struct rdt_stack_report *report, const struct shape *shape)
{
	return report->sleeping || (report->may_sleep && !report->has_pc && shape->reading.wait);
}

static void set_shape_fields(struct rdt_stack_publisher *publisher, const struct shape *shape,
                             const struct rdt_stack_report *report)
{
	const struct rdt_stack_reading *reading = &shape->reading;
	const struct rdt_frame *frames = report->frames.at;
	bool sleeping = is_sleeping(report, shape);

	if (reading->site != RDT_NO_FRAME) {
		set(publisher, "site", rdt_text(frames[reading->site].function));
		set(publisher, "module", rdt_nonempty(frames[reading->site].module));
	}
	if (report->frames.count && frames[0].reliable)
		set(publisher, "top", rdt_text(frames[0].function));
	if (reading->caller != RDT_NO_FRAME)
		set(publisher, "caller", rdt_text(frames[reading->caller].function));
	if (reading->client != RDT_NO_FRAME)
		set(publisher, "client", rdt_text(frames[reading->client].function));
	if (reading->innermost_module != RDT_NO_FRAME)
		set(publisher, "innermost_module",
		    rdt_text(frames[reading->innermost_module].module));
	if (reading->blame != RDT_NO_FRAME) {
		set(publisher, "blame", rdt_text(frames[reading->blame].function));
		set(publisher, "blame_module", rdt_nonempty(frames[reading->blame].module));
		set(publisher, "subsystem", rdt_text_or_null(reading->subsystem));
	}
	set(publisher, "trapped", rdt_nonzero(reading->trapped && !sleeping));
	set(publisher, "situation", rdt_text_or_null(reading->situation));
	set(publisher, "signature", rdt_text_or_null(shape->signature));
	set(publisher, "frames", rdt_text_or_null(shape->functions));
	set(publisher, "rdma_code",
	    rdt_int(sleeping ? reading->rdma_anywhere : reading->rdma_innermost));
	if (!sleeping)
		return;
	set(publisher, "wait", rdt_text_or_null(reading->wait));
	set(publisher, "waits_for", rdt_text_or_null(reading->waits_for));
	set(publisher, "holds", rdt_text_or_null(reading->holds));
}

/* The headline, the site, the other headlines and task lines, and then the site's callers. */
static void choose_lines(struct rdt_event_lines *lines, const struct rdt_stack_report *report,
                         size_t site)
{
	lines->count = 0;
	rdt_quote_line(lines, &report->lines.at[0]);
	if (site != RDT_NO_FRAME)
		rdt_quote_line(lines, &report->frame_lines.at[site]);
	for (size_t i = 1; i < report->lines.count; i++)
		rdt_quote_line(lines, &report->lines.at[i]);
	/* The frame above the site shows what kind of wait or fault it is. */
	for (size_t i = site && site != RDT_NO_FRAME ? site - 1 : 0; i < report->frames.count; i++)
		if (report->frames.at[i].reliable)
			rdt_quote_line(lines, &report->frame_lines.at[i]);
}

static void store(struct rdt_stack_publisher *publisher, const struct rdt_scope *scope,
                  const struct rdt_stack_report *report, const struct shape *shape)
{
	const struct rdt_fields *fields = &publisher->fields;
	const struct rdt_place *at = &report->lines.at[0].at;

	RDT_PUT(publisher->stacks_table, rdt_int((int64_t)at->line), rdt_int_or_null(at->time_us),
	        rdt_text_or_null(report->kind), rdt_fields_get(fields, "comm"),
	        rdt_int_or_null(report->pid), rdt_text_or_null(shape->signature),
	        is_sleeping(report, shape) ? rdt_fields_get(fields, "site") : RDT_NO_VALUE,
	        rdt_fields_get(fields, "wait"),
	        rdt_int_or_null(rdt_value_int(rdt_fields_get(fields, "seconds"))),
	        rdt_int(shape->id), rdt_int(scope->id), rdt_int(at->source), RDT_NO_VALUE);
}

/* For a report to post, which needs the registers and modules too. */
static void store_lines(struct rdt_stack_publisher *publisher, const struct rdt_scope *scope,
                        const struct rdt_stack_report *report, struct shape *shape)
{
	const struct rdt_place *at = &report->lines.at[0].at;
	struct rdt_str rest = { rdt_buf_str(&report->logged).ptr, report->own_bytes };
	size_t most = shape->scope ? MAX_LOGGED_FOR_REPEAT : MAX_LOGGED;

	if (shape->scope != scope->id)
		shape->logged = 0;
	shape->scope = scope->id;
	if (shape->logged == MAX_LOGGED_OF_SHAPE || publisher->logged >= most)
		return;
	shape->logged++;
	publisher->logged++;
	int64_t id = rdt_logged_stack_id(shape->id, (int64_t)at->line, at->time_us);

	for (int64_t depth = 0; rest.len; depth++) {
		struct rdt_str line = rdt_take_line(&rest);

		RDT_PUT(publisher->frames_table, rdt_int(id), rdt_int(depth), RDT_NO_VALUE,
		        RDT_NO_VALUE, RDT_NO_VALUE, rdt_text(line));
	}
}

void rdt_stack_publish(struct rdt_stack_publisher *publisher, struct rdt_scope *scope,
                       const struct rdt_stack_report *report)
{
	struct shape *shape = find_shape(publisher, report);

	publisher->fields.count = 0;
	publisher->name_bits = 0;
	for (size_t i = 0; report->fields && i < report->fields->count; i++)
		set(publisher, report->fields->at[i].name, report->fields->at[i].value);
	set(publisher, "kind", rdt_text_or_null(report->kind));
	set(publisher, "has_pc", rdt_nonzero(report->has_pc));
	set(publisher, "end_trace", rdt_nonzero(report->end_trace));
	set(publisher, "from_proc", rdt_nonzero(report->from_proc));
	set_task_fields(publisher, report);
	set_shape_fields(publisher, shape, report);
	choose_lines(&publisher->lines, report, shape->reading.site);
	store(publisher, scope, report, shape);
	store_lines(publisher, scope, report, shape);
	if (report->cut_short)
		RDT_NOTE(publisher->context.notes, RDT_NOTE_LONG_STACK, .limit = RDT_MAX_FRAMES);

	struct rdt_event event = {
		.name = "stack",
		.scope = scope,
		.lines = publisher->lines.at,
		.line_count = publisher->lines.count,
		.fields = &publisher->fields,
		.repeats = report->repeats,
		.caller = report->caller,
	};

	publisher->context.emit(publisher->context.self, &event);
}
