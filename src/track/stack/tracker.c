/* The stack tracker: decides which report each line belongs to, and when a report is over. */
#include "track/stack/report.h"
#include "util/recent.h"

/* Reports overlap only where lines carry caller ids. */
#define MAX_OPEN_REPORTS 64
/* Frames this soon after a report are more of it, such as the history of an object. */
#define FOLLOW_UP_LINES 100
/* One line that looks like a frame may be the end of a wrapped message. */
#define MIN_BARE_FRAMES 2

/* How long a report stays open with no line of its own. */
static const struct {
	uint64_t lines;
	int64_t time_us;
} timeouts[] = {
	[RDT_IN_HEADER] = { 64,
	                    5000000 }, /* a module list takes seconds on a slow serial console */
	[RDT_IN_TRACE] = { 64, 3000000 },
	[RDT_IN_TRAILER] = { 8, 1000000 },
};

/* A line of another caller says little about whether this one has finished. */
#define CALLER_TIMEOUT_FACTOR 16

struct open_report {
	struct rdt_stack_report report;
	const struct rdt_stack_role *role; /* of its latest headline */
	uint64_t foreign_lines;            /* since its last own line */
	int64_t last_us;
	size_t min_frames; /* with fewer it does not count */
	uint64_t headline_order;
	bool unannounced; /* it began with a frame */
};

struct scope_state {
	struct open_report *reports[MAX_OPEN_REPORTS]; /* open, oldest first; then spare */
	size_t open_count;
	uint64_t last_line; /* of the scope, when a report with a headline last ended; or 0 */
	bool in_paste;      /* its lines so far are among the first of a source */
};

/* Of frames that neither a headline nor a pattern has announced. */
static const struct rdt_stack_role bare_frames = { .kind = "dump", .may_sleep = true };

struct stacks {
	struct rdt_tracker_context context;
	const struct rdt_stack_knowledge *knowledge;
	struct rdt_stack_publisher *publisher;
	struct rdt_recent *lines; /* a cache of parsed lines */
};

static struct scope_state *state_of(struct rdt_scope *scope)
{
	if (!scope->slots[RDT_SLOT_STACKS])
		scope->slots[RDT_SLOT_STACKS] = RDT_NEW(scope->heap, struct scope_state);
	return scope->slots[RDT_SLOT_STACKS];
}

static void update_watch(struct rdt_scope *scope)
{
	const struct scope_state *state = state_of(scope);

	rdt_scope_watch(scope, RDT_SLOT_STACKS, state->open_count || state->in_paste);
}

static void close_report(struct stacks *stacks, struct rdt_scope *scope, struct open_report *open)
{
	struct scope_state *state = state_of(scope);
	size_t at = 0;

	while (state->reports[at] != open)
		at++;
	for (state->open_count--; at < state->open_count; at++)
		state->reports[at] = state->reports[at + 1];
	state->reports[at] = open;
	update_watch(scope);
	if (!open->unannounced)
		state->last_line = scope->lines;
	if (open->report.frames.count < open->min_frames)
		return;
	if (open->role == &bare_frames) {
		struct rdt_source *source =
			stacks->context.sources->at[open->report.lines.at[0].at.source - 1];

		/* No pattern may have matched, and yet the source was understood. */
		source->log_lines += !source->log_lines;
	}
	rdt_stack_publish(stacks->publisher, scope, &open->report);
}

/* The report that a caller is printing. Without ids that is the newest. */
static struct open_report *find_report(struct rdt_scope *scope, uint32_t caller)
{
	struct scope_state *state = state_of(scope);

	for (size_t i = state->open_count; i-- > 0;) {
		uint32_t printer = state->reports[i]->report.caller;

		if (!caller || !printer || printer == caller)
			return state->reports[i];
	}
	return NULL;
}

static int64_t deadline_us(const struct open_report *open)
{
	return open->last_us == RDT_UNKNOWN ? INT64_MAX
	                                    : open->last_us + timeouts[open->report.stage].time_us;
}

static void restart_timeout(struct rdt_scope *scope, struct open_report *open)
{
	open->foreign_lines = 0;
	open->last_us = scope->now_us;
	rdt_scope_wake(scope, deadline_us(open));
}

static struct open_report *open_report(struct stacks *stacks, const struct rdt_stack_role *role,
                                       const struct rdt_event *event)
{
	struct rdt_scope *scope = event->scope;
	struct scope_state *state = state_of(scope);

	if (state->open_count == MAX_OPEN_REPORTS) {
		RDT_NOTE(stacks->context.notes, RDT_NOTE_TOO_MANY_STACKS,
		         .limit = MAX_OPEN_REPORTS);
		close_report(stacks, scope, state->reports[0]);
	}
	if (!state->reports[state->open_count]) {
		state->reports[state->open_count] = RDT_NEW(scope->heap, struct open_report);
		state->reports[state->open_count]->report.heap = scope->heap;
	}

	struct open_report *open = state->reports[state->open_count++];

	rdt_stack_report_reset(&open->report);
	*open = (struct open_report){ .report = open->report, .role = role };
	open->report.kind = role->kind ? role->kind : role->then;
	open->report.sleeping = role->sleeping;
	open->report.may_sleep = role->may_sleep;
	open->min_frames = role->tentative;
	open->report.in_preamble = role->preamble;
	open->report.caller = event->caller;
	open->report.repeats = event->repeats;
	update_watch(scope);
	restart_timeout(scope, open);
	return open;
}

static void add_headline(struct open_report *open, const struct rdt_event *event)
{
	rdt_stack_report_add_headline(&open->report, event);
	restart_timeout(event->scope, open);
}

/* The same headline twice is two reports, with the first cut short. */
static bool continues(const struct open_report *open, const struct rdt_stack_role *role)
{
	return open->report.stage == RDT_IN_HEADER && open->role != role &&
	       rdt_names_have(&role->continues, open->report.kind);
}

static void amend(struct stacks *stacks, struct open_report *open,
                  const struct rdt_stack_role *role, const struct rdt_event *event)
{
	if (open && !strcmp(open->report.kind, role->amends) &&
	    !rdt_stack_report_is_other_task(&open->report,
	                                    rdt_value_int(rdt_fields_get(event->fields, "pid"))))
		add_headline(open, event);
	if (open)
		close_report(stacks, event->scope, open);
	if (!role->then)
		return;
	open = open_report(stacks, role, event);
	open->min_frames = 1;
	open->report.pid = rdt_value_int(rdt_fields_get(event->fields, "owner_pid"));
	rdt_stack_report_add_line(&open->report, &event->lines[0]);
}

/* NULL if the line is no frame, or is more of an earlier report. */
static struct open_report *begin_with_frame(struct stacks *stacks,
                                            const struct rdt_stack_role *role,
                                            const struct rdt_event *event,
                                            const struct rdt_stack_line *line)
{
	uint64_t last_line = state_of(event->scope)->last_line;

	if ((last_line && event->scope->lines - last_line < FOLLOW_UP_LINES) ||
	    (line->type != RDT_STACK_FRAME && line->type != RDT_STACK_PC))
		return NULL;
	struct open_report *open = open_report(stacks, role, event);

	open->unannounced = true;
	open->report.from_proc = line->frame.from_proc;
	rdt_stack_report_add_line(&open->report, &event->lines[0]);
	rdt_stack_report_take(&open->report, line, &event->lines[0]);
	return open;
}

static void on_frame_event(struct stacks *stacks, struct open_report *open,
                           const struct rdt_stack_role *role, const struct rdt_event *event)
{
	struct rdt_stack_line line;

	if (open && (open->role != &bare_frames ||
	             open->report.lines.at[0].at.order != event->lines[0].at.order))
		return;
	/* The role replaces the one-frame report that the line's shape has opened. */
	if (open)
		close_report(stacks, event->scope, open);
	rdt_stack_line_parse(rdt_fields_get(event->fields, "frame").text,
	                     &stacks->knowledge->filler, &line);
	open = begin_with_frame(stacks, role, event, &line);
	if (!open)
		return;
	rdt_vec_each(field, event->fields)
		if (strcmp(field->name, "frame") != 0)
			rdt_stack_report_add_field(&open->report, *field);
}

/*
 * A pattern that fits every frame has no literal to search for, and would slow every scan. So only
 * the first lines of a source, where a paste has its frames, are read for their shape.
 */
static void seek_bare_frames(struct stacks *stacks, const struct rdt_record *record)
{
	/* Only the kernel prints a function's size after the offset. */
	if (record->origin == RDT_ORIGIN_TRACE || !rdt_glob("*+0x*/0*", record->message))
		return;
	struct rdt_event event = { .scope = record->scope,
		                   .lines = &record->line,
		                   .line_count = 1,
		                   .repeats = record->repeats,
		                   .caller = record->caller };
	struct open_report *open = begin_with_frame(
		stacks, &bare_frames, &event, rdt_recent_answer(stacks->lines, record->message));

	if (open)
		open->min_frames = MIN_BARE_FRAMES;
}

static void end_reports(struct stacks *stacks, struct rdt_scope *scope,
                        const struct rdt_names *kinds)
{
	struct scope_state *state = state_of(scope);

	for (size_t i = 0; i < state->open_count;) {
		if (rdt_names_have(kinds, state->reports[i]->report.kind))
			close_report(stacks, scope, state->reports[i]);
		else
			i++;
	}
}

static void on_event(void *self, const void *opaque_role, const struct rdt_event *event)
{
	const struct rdt_stack_role *role = opaque_role;
	struct open_report *open = find_report(event->scope, event->caller);

	if (role->is_frame) {
		on_frame_event(self, open, role, event);
		return;
	}
	if (role->ends.count) {
		end_reports(self, event->scope, &role->ends);
		return;
	}
	if (role->amends) {
		amend(self, open, role, event);
		return;
	}
	if (role->details.count) {
		if (open && rdt_names_have(&role->details, open->report.kind))
			add_headline(open, event);
		return;
	}
	if (open && open->headline_order == event->lines[0].at.order) {
		if (role->fallback)
			return;
		/* With no frames yet, a tentative report is dropped when it is closed below. */
		if (open->role->fallback)
			open->min_frames = 1;
	}
	if (open && continues(open, role)) {
		open->report.kind = role->kind;
		open->role = role;
	} else {
		if (open)
			close_report(self, event->scope, open);
		open = open_report(self, role, event);
	}
	open->headline_order = event->lines[0].at.order;
	add_headline(open, event);
}

/* No pattern is tried on a line of a report, so events cannot learn these. */
static void read_facts(const struct stacks *stacks, const struct rdt_record *record)
{
	rdt_vec_each(fact, &stacks->knowledge->facts)
		if (rdt_glob(fact->text, record->message))
			rdt_scope_learn(stacks->context.heap, record->scope, fact->field,
			                rdt_text(rdt_str_of(fact->value)));
}

static bool is_over(const struct open_report *open, const struct rdt_scope *scope)
{
	bool has_caller = open->report.caller && open->report.stage != RDT_IN_TRAILER;

	return scope->now_us > deadline_us(open) ||
	       open->foreign_lines > timeouts[open->report.stage].lines *
	                                     (has_caller ? CALLER_TIMEOUT_FACTOR : 1);
}

/* Closes the reports that have been silent too long, after `lines` more that were not theirs. */
static void age_reports(struct stacks *stacks, struct rdt_scope *scope, uint64_t lines)
{
	struct scope_state *state = state_of(scope);

	for (size_t i = 0; i < state->open_count;) {
		struct open_report *open = state->reports[i];

		open->foreign_lines += lines;
		if (is_over(open, scope)) {
			close_report(stacks, scope, open);
			continue;
		}
		rdt_scope_wake(scope, deadline_us(open));
		i++;
	}
}

static bool on_line(void *self, const struct rdt_record *record)
{
	struct stacks *stacks = self;
	struct rdt_scope *scope = record->scope;
	struct open_report *open = find_report(scope, record->caller);
	const struct rdt_stack_line *line = NULL;
	struct scope_state *state = state_of(scope);

	if (state->in_paste && (record->line.at.line > RDT_PASTE_LINES ||
	                        record->line.at.source > RDT_PASTE_SOURCES)) {
		state->in_paste = false;
		update_watch(scope);
	}
	if (open && record->origin != RDT_ORIGIN_TRACE)
		line = rdt_recent_answer(stacks->lines, record->message);
	if (!line || line->type == RDT_STACK_FOREIGN) {
		if (line && record->origin != RDT_ORIGIN_PROGRAM)
			rdt_stack_report_log(&open->report, &record->line, false);
		age_reports(stacks, scope, 1);
		if (!open && state->in_paste)
			seek_bare_frames(stacks, record);
		return false;
	}
	if (line->release.len && !scope->kernel) {
		rdt_scope_learn(stacks->context.heap, scope, "kernel", rdt_text(line->release));
		rdt_model_put_scope(stacks->context.model, scope);
	}
	if (rdt_stack_report_ends_before(&open->report, line)) {
		close_report(stacks, scope, open);
		return false;
	}
	if (line->type == RDT_STACK_FILLER) {
		rdt_stack_report_read_clues(&open->report, stacks->knowledge, record->message);
		read_facts(stacks, record);
	}
	rdt_stack_report_log(&open->report, &record->line, true);
	rdt_stack_report_take(&open->report, line, &record->line);
	restart_timeout(scope, open);
	return true;
}

static void on_begin(void *self, struct rdt_scope *scope)
{
	(void)self;
	state_of(scope)->in_paste = true;
	update_watch(scope);
}

static void on_tick(void *self, struct rdt_scope *scope)
{
	age_reports(self, scope, 0);
}

static void on_pause(void *self, struct rdt_scope *scope, int64_t quiet_us)
{
	struct scope_state *state = state_of(scope);

	for (size_t i = 0; i < state->open_count;) {
		struct open_report *open = state->reports[i];

		if (quiet_us >= (open->report.stage == RDT_IN_TRAILER
		                         ? RDT_BRIEF_PAUSE_US
		                         : timeouts[open->report.stage].time_us))
			close_report(self, scope, open);
		else
			i++;
	}
}

static void close_all(void *self, struct rdt_scope *scope)
{
	struct scope_state *state = scope->slots[RDT_SLOT_STACKS];

	while (state && state->open_count)
		close_report(self, scope, state->reports[0]);
}

/* The frames after a gap may be those of a report whose headline was lost. */
static void on_gap(void *self, struct rdt_scope *scope, struct rdt_str function)
{
	if (!function.len)
		close_all(self, scope);
}

static void parse_line(void *self, struct rdt_str message, void *line)
{
	rdt_stack_line_parse(message, &((struct stacks *)self)->knowledge->filler, line);
}

static void *start(const void *knowledge, const struct rdt_tracker_context *context)
{
	struct stacks *stacks = RDT_NEW(context->heap, struct stacks);

	stacks->context = *context;
	stacks->knowledge = knowledge;
	stacks->publisher = rdt_stack_publisher_new(knowledge, context);
	stacks->lines =
		rdt_recent_new(context->heap, sizeof(struct rdt_stack_line), parse_line, stacks);
	return stacks;
}

const struct rdt_tracker rdt_stack_tracker = {
	.section = "stacks",
	.role = "stack",
	.emits = (const char *const[]){ "stack", NULL },
	.slot = RDT_SLOT_STACKS,
	.knowledge_bytes = sizeof(struct rdt_stack_knowledge),
	.load_section = rdt_stack_knowledge_load,
	.load_role = rdt_stack_role_load,
	.start = start,
	.scope_begin = on_begin,
	.event = on_event,
	.line = on_line,
	.tick = on_tick,
	.pause = on_pause,
	.gap = on_gap,
	.scope_end = close_all,
};
