/* Finds where each tool's output begins and ends among the other lines. */
#include "track/state/state.h"

#include "util/cursor.h"

#include <time.h>

static struct rdt_state_scope *state_of(struct rdt_state *self, struct rdt_scope *scope)
{
	if (!scope->slots[RDT_SLOT_STATE]) {
		struct rdt_state_scope *state = RDT_NEW(self->heap, struct rdt_state_scope);

		state->scope = scope;
		state->sample_us = RDT_UNKNOWN;
		state->listing.unfinished.heap = self->heap;
		scope->slots[RDT_SLOT_STATE] = state;
	}
	return scope->slots[RDT_SLOT_STATE];
}

static void end_listing(void *self, struct rdt_scope *scope)
{
	struct rdt_state_scope *state = scope->slots[RDT_SLOT_STATE];

	rdt_machines_merge(self, state);
	state->listing.tool = NULL;
	state->listing.awaited = state->listing.wrapped = NULL;
	state->listing.place.count = state->listing.unfinished.len = 0;
	rdt_scope_watch(scope, RDT_SLOT_STATE, false);
}

static bool is_open(const struct rdt_state_listing *listing, const struct rdt_state_role *role)
{
	rdt_vec_each(tool, &role->tools)
		if (*tool == listing->tool)
			return true;
	return false;
}

static void keep_unfinished(struct rdt_state *self, struct rdt_state_listing *listing,
                            struct rdt_str line)
{
	const char *pattern = listing->tool->unfinished;

	listing->unfinished.len = 0;
	if (pattern && rdt_state_match(self, pattern, rdt_str_trim(line), &self->parts))
		rdt_buf_add(&listing->unfinished, rdt_fields_get(&self->parts, "rest").text);
}

/* One tool's lines from host after host, with no logger's time, are a parallel shell's output. */
static void pair_with_last_host(struct rdt_state *self, struct rdt_state_scope *state,
                                const struct rdt_line *line)
{
	struct rdt_state_scope *last = self->last_opened;

	self->last_opened = line->at.time_us == RDT_UNKNOWN ? state : NULL;
	if (self->last_opened && last && last != state &&
	    last->listing.tool == state->listing.tool &&
	    last->listing.source == state->listing.source)
		last->listing.has_command = state->listing.has_command = true;
}

static void take_output(struct rdt_state *self, const struct rdt_state_role *role,
                        const struct rdt_event *event)
{
	struct rdt_state_scope *state = state_of(self, event->scope);
	struct rdt_state_listing *listing = &state->listing;

	if (role->action == RDT_STATE_BEGIN || !is_open(listing, role)) {
		if (!role->opens)
			return;
		end_listing(self, event->scope);
		listing->tool = role->tools.at[0];
		listing->kind = listing->tool->kind;
		listing->has_command = role->action == RDT_STATE_BEGIN;
		listing->source = event->lines->at.source;
		pair_with_last_host(self, state, event->lines);
		rdt_listing_take_file(self, listing);
		rdt_scope_watch(event->scope, RDT_SLOT_STATE, true);
	}
	listing->foreign_lines = 0;
	rdt_listing_take_event(self, state, role->kind, event);
	keep_unfinished(self, listing, event->lines->text);
}

/* 2026-03-03T09:14:07.104233+00:00, in which the fraction and the zone are optional. */
static int64_t time_of(struct rdt_state *self, struct rdt_str text)
{
	struct tm date = { 0 };
	int64_t fraction_us = 0;

	self->text.len = 0;
	rdt_buf_add(&self->text, text);
	const char *rest = strptime(rdt_buf_cstr(&self->text), "%Y-%m-%dT%T", &date);

	rest = rest ? rest : strptime(self->text.ptr, "%Y-%m-%d %T", &date);
	if (!rest)
		return RDT_UNKNOWN;
	text = rdt_str_of(rest);
	if (rdt_str_take(&text, ".") || rdt_str_take(&text, ","))
		(void)rdt_take_fraction(&text, &fraction_us);
	int64_t zone_s = strptime(text.ptr, "%z", &date) ? date.tm_gmtoff : 0;

	return (timegm(&date) - zone_s) * RDT_SECOND_US + fraction_us;
}

static bool is_same_use(const struct rdt_state_use *use, const struct rdt_event *event)
{
	bool same = use->scope == event->scope && use->fields->count == event->fields->count;

	rdt_vec_each(field, use->fields)
		same = same &&
		       rdt_value_equal(field->value, rdt_fields_get(event->fields, field->name));
	return same;
}

static void take_use(struct rdt_state *self, const struct rdt_event *event)
{
	if (self->uses.count == RDT_MAX_STATE_USES) {
		self->uses_left_out = true;
		return;
	}
	rdt_vec_each(use, &self->uses)
		if (is_same_use(use, event))
			return;
	rdt_vec_push(self->heap, &self->uses,
	             (struct rdt_state_use){ event->scope,
	                                     rdt_fields_clone(self->heap, event->fields),
	                                     rdt_line_clone(self->heap, event->lines) });
}

static void on_event(void *self, const void *any_role, const struct rdt_event *event)
{
	const struct rdt_state_role *role = any_role;

	if (role->action == RDT_STATE_USE) {
		take_use(self, event);
	} else if (role->action == RDT_STATE_SAMPLE) {
		struct rdt_state_scope *state = state_of(self, event->scope);

		end_listing(self, event->scope);
		((struct rdt_state *)self)->has_sample = true;
		state->sample_us = time_of(self, rdt_fields_get(event->fields, "time").text);
	} else {
		take_output(self, role, event);
	}
}

/* The reader takes a prompt off the message, so it is looked for in the rest of the line. */
static bool follows_prompt(const struct rdt_record *record)
{
	struct rdt_str line = rdt_str_trim(record->line.text);

	if (line.len <= record->message.len)
		return rdt_str_starts(line, "$ ");
	line.len -= record->message.len;
	line = rdt_str_trim(line);
	return line.len && (line.ptr[line.len - 1] == '$' ||
	                    (line.ptr[line.len - 1] == '#' && memchr(line.ptr, '@', line.len)));
}

/* A mailer may break a line between a name and its value. */
static void take_wrapped(struct rdt_state *self, struct rdt_state_scope *state,
                         const struct rdt_record *record)
{
	/* Some names have no value, so the next line counts only if it has the shape of one. */
	static const char value[] = "^(?:\\d: )?[\\w.]++(?::[0-9a-f]{4})*+(?: \\(\\d+\\))?$";
	struct rdt_str text = record->message;
	const char *name = state->listing.wrapped;

	state->listing.wrapped = NULL;
	if (text.ptr[text.len - 1] == ':') {
		text.len--;
		const struct rdt_state_target *target =
			rdt_state_target_of(state->listing.tool, text);

		if (target && target->field && !target->is_counter &&
		    self->readings < RDT_MAX_STATE_READINGS)
			state->listing.wrapped = rdt_map_intern(&self->names, text);
	} else if (name && rdt_state_match(self, value, text, &self->parts)) {
		rdt_listing_take_pair(self, state, rdt_str_of(name), rdt_text(text), &record->line);
	}
}

/* A mailer may break a row within a pair. True if the line completes the one before. */
static bool take_unfinished(struct rdt_state *self, struct rdt_state_scope *state,
                            const struct rdt_record *record)
{
	struct rdt_buf *text = &state->listing.unfinished;
	bool completes = false;

	if (text->len) {
		rdt_buf_putc(text, ' ');
		rdt_buf_add(text, record->message);
		completes = rdt_listing_take_pairs(self, state, rdt_buf_str(text), &record->line);
	}
	keep_unfinished(self, &state->listing, record->message);
	return completes;
}

/* Under `clush -b`, one line comes once for each of its hosts. */
static void count_empty_line(struct rdt_state *self, const struct rdt_place *at)
{
	if (at->line <= self->last_empty_line)
		return;
	self->last_empty_line = at->line;
	self->empty_lines++;
}

static bool on_line(void *self, const struct rdt_record *record)
{
	struct rdt_state_scope *state = record->scope->slots[RDT_SLOT_STATE];
	struct rdt_state_listing *listing = &state->listing;

	bool same_file = record->line.at.source == listing->source;

	if (!record->message.len && same_file) {
		count_empty_line(self, &record->line.at);
		return false;
	}
	if (!same_file || follows_prompt(record)) {
		end_listing(self, record->scope);
		return false;
	}
	/* `more` prints such a line between each file's name and its content. */
	if (listing->awaited && rdt_str_starts(record->message, "::::::"))
		return true;
	/* The line may be an error in place of the value, so the patterns see it too. */
	if (listing->awaited) {
		rdt_listing_take_pair(self, state, rdt_str_of(listing->awaited),
		                      rdt_text(record->message), &record->line);
		listing->awaited = NULL;
		return false;
	}
	if (record->origin != RDT_ORIGIN_KERNEL && !listing->tool->only_events) {
		take_wrapped(self, state, record);
		if (take_unfinished(self, state, record) ||
		    rdt_listing_take_pairs(self, state, record->message, &record->line)) {
			listing->foreign_lines = 0;
			return true;
		}
	}
	if (listing->foreign_lines++ >= listing->tool->foreign_lines)
		end_listing(self, record->scope);
	return false;
}

static void *start(const void *knowledge, const struct rdt_tracker_context *context)
{
	struct rdt_state *self = RDT_NEW(context->heap, struct rdt_state);

	self->knowledge = knowledge;
	self->context = *context;
	self->heap = self->regexes.heap = self->names.heap = context->heap;
	self->key.heap = self->text.heap = context->heap;
	return self;
}

/* A reading of the whole machine may come from the middle of a program's log. */
static bool opens_listing(const void *any)
{
	const struct rdt_state_role *role = any;

	return role->action != RDT_STATE_USE && role->opens && role->kind != RDT_OBJECT_MACHINE;
}

/* Such a line counts once its listing has a reading. */
static bool only_introduces(const void *any)
{
	const struct rdt_state_role *role = any;

	return role->action != RDT_STATE_READ || role->opens;
}

const struct rdt_tracker rdt_state_tracker = {
	.section = "state",
	.role = "state",
	.emits = rdt_state_events,
	.slot = RDT_SLOT_STATE,
	.knowledge_bytes = sizeof(struct rdt_state_knowledge),
	.load_section = rdt_state_load_section,
	.load_role = rdt_state_load_role,
	.opens_listing = opens_listing,
	.only_introduces = only_introduces,
	.start = start,
	.event = on_event,
	.line = on_line,
	.scope_end = end_listing,
	.finish = rdt_state_publish,
};
