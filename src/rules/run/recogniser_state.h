/* What recognise.c and multiline.c share: the state, and the steps from a pattern to an event. */
#ifndef RDT_RULES_RUN_RECOGNISER_STATE_H
#define RDT_RULES_RUN_RECOGNISER_STATE_H

#include "rules/run/field_steps.h"

#define MAX_COSTLY_NOTES 20 /* one bad pattern must leave room for other notes */

struct rdt_recogniser {
	struct rdt_heap *heap;
	const struct rdt_ruleset *rules;
	struct rdt_matcher *matcher;
	const struct rdt_patterns *notable;
	struct rdt_event_sink sink;
	bool *used; /* by the pattern's id; may be NULL */
	const struct rdt_sources *sources;
	struct rdt_notes *notes;
	struct rdt_place last_costly; /* the last line on which a pattern gave up */
	size_t costly_notes;
	struct rdt_fields fields;
	struct rdt_scratch scratch;
	struct rdt_recent *misses;  /* for each tracker, a bit for each `during` that has failed */
	struct rdt_subject subject; /* the current line */
	RDT_VEC(const struct rdt_message *) matched; /* by the current line */
	const struct rdt_only_on *only_on;           /* the last that was tried on it, or NULL */
	bool passed;                                 /* whether the line passed that one */
	uint32_t watchers;              /* of a scope, those for which it has patterns to try */
	struct rdt_wordings no_heading; /* the `during` patterns for RDT_SLOT_LISTENING */
	RDT_VEC(const struct rdt_message *) no_heading_files; /* one of those for each `only_on` */
};

/* Opens a message whose first line has just matched. Its captures are in self->fields. */
void rdt_multiline_begin(struct rdt_recogniser *self, const struct rdt_wording *wording,
                         const struct rdt_record *record);
/* Tries the line on the scope's open messages, and ends those that are complete or left behind. */
void rdt_multiline_continue(struct rdt_recogniser *self, const struct rdt_record *record);

static inline bool matches(struct rdt_recogniser *self, const struct rdt_pattern *regex)
{
	self->fields.count = 0;
	self->subject.gave_up = false;
	return rdt_matcher_try(self->matcher, regex->id, &self->subject, self->heap, &self->fields);
}

/* Counts and names a line on which the pattern ran out of steps or stack. */
static inline void note_costly(struct rdt_recogniser *self, const struct rdt_pattern *regex,
                               const struct rdt_place *at)
{
	struct rdt_source *source = self->sources->at[at->source - 1];

	if (at->source != self->last_costly.source || at->line != self->last_costly.line) {
		source->costly_lines++;
		source->unread_lines++;
	}
	self->last_costly = *at;
	if (self->costly_notes++ < MAX_COSTLY_NOTES)
		RDT_NOTE(self->notes, RDT_NOTE_COSTLY_PATTERN, .path = source->path,
		         .line = at->line, .name = regex->node->file, .count = regex->node->line);
	else
		RDT_NOTE(self->notes, RDT_NOTE_MORE_COSTLY_PATTERNS, .limit = MAX_COSTLY_NOTES);
}

static inline bool try_pattern(struct rdt_recogniser *self, const struct rdt_pattern *regex,
                               const struct rdt_record *record)
{
	if (matches(self, regex))
		return true;
	if (self->subject.gave_up)
		note_costly(self, regex, &record->line.at);
	return false;
}

static inline bool has_matched(const struct rdt_recogniser *self, const struct rdt_message *message)
{
	rdt_vec_each(each, &self->matched)
		if (*each == message)
			return true;
	return false;
}

/* Works out the fields from the captures in self->fields. False if the message's `when` fails. */
static inline bool complete_fields(struct rdt_recogniser *self, const struct rdt_wording *wording,
                                   bool typed)
{
	const struct rdt_message *message = wording->message;

	rdt_arena_reset(&self->scratch.arena);
	if (wording->errno_fields.count &&
	    rdt_errno_fields_number(self->rules, wording, &self->fields, &self->scratch))
		typed = false;
	if (!typed)
		rdt_field_steps_type(&wording->steps, &self->fields, &self->scratch);
	if (wording->steps.formulas.count)
		rdt_field_steps_compute(&wording->steps, &self->fields, &self->scratch);
	if (message->steps.formulas.count)
		rdt_field_steps_compute(&message->steps, &self->fields, &self->scratch);
	return rdt_field_steps_when(&message->steps, &self->fields, &self->scratch);
}

/* Sends the event whose captures are in self->fields, unless its `when` fails. */
static inline bool deliver(struct rdt_recogniser *self, const struct rdt_wording *wording,
                           struct rdt_event *event, bool typed)
{
	const struct rdt_message *message = wording->message;

	if (!complete_fields(self, wording, typed))
		return false;
	event->name = message->topic->name;
	event->fields = &self->fields;
	self->sink.event(self->sink.self, message, event);
	return true;
}

#endif
