#include "rules/run/recognise.h"

#include "rules/run/hints.h"
#include "rules/run/recogniser_state.h"
#include "util/recent.h"

static void list_no_heading(struct rdt_recogniser *self, const struct rdt_wordings *during)
{
	const struct rdt_message *last = NULL;

	rdt_vec_each(wording, during) {
		const struct rdt_message *message = (*wording)->message;

		if (!message->only_introduces)
			continue;
		if (!last || last->only_on != message->only_on)
			rdt_vec_push(self->heap, &self->no_heading_files, message);
		rdt_vec_push(self->heap, &self->no_heading, *wording);
		last = message;
	}
}

struct rdt_recogniser *rdt_recogniser_new(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                                          bool exhaustive, struct rdt_event_sink sink)
{
	struct rdt_recogniser *self = RDT_NEW(heap, struct rdt_recogniser);

	self->heap = heap;
	self->rules = rules;
	self->matcher = rdt_matcher_new(heap, rules->patterns, exhaustive);
	self->misses = rdt_recent_new(heap, RDT_MAX_TRACKERS * sizeof(uint64_t), NULL, NULL);
	self->sink = sink;
	self->scratch = RDT_SCRATCH(heap);
	self->watchers = 1U << RDT_SLOT_UNFINISHED | 1U << RDT_SLOT_LISTENING;
	for (size_t i = 0; rdt_trackers[i]; i++) {
		if (rules->during[i].count)
			self->watchers |= 1U << rdt_trackers[i]->slot;
		if (rdt_trackers[i]->slot == RDT_SLOT_REGISTERS)
			list_no_heading(self, &rules->during[i]);
	}
	return self;
}

void rdt_recogniser_report_to(struct rdt_recogniser *self, const struct rdt_sources *sources,
                              struct rdt_notes *notes)
{
	self->sources = sources;
	self->notes = notes;
}

/* Its captures are in self->fields. */
static inline void take_match(struct rdt_recogniser *self, const struct rdt_wording *wording,
                              const struct rdt_record *record, bool typed)
{
	if (self->used)
		self->used[wording->first.id] = true;
	if (wording->then.count)
		rdt_multiline_begin(self, wording, record);
	else if (!deliver(self, wording,
	                  &(struct rdt_event){ .scope = record->scope,
	                                       .lines = &record->line,
	                                       .line_count = 1,
	                                       .repeats = record->repeats,
	                                       .caller = record->caller },
	                  typed))
		return;
	rdt_vec_push(self->heap, &self->matched, wording->message);
}

static void try_wording(struct rdt_recogniser *self, const struct rdt_wording *wording,
                        const struct rdt_record *record)
{
	if (!has_matched(self, wording->message) && try_pattern(self, &wording->first, record))
		take_match(self, wording, record, false);
}

/* A pattern that gives up counts as a match, so that no line is lost by it. */
static bool matches_any(struct rdt_recogniser *self, const struct rdt_only_on *only_on)
{
	rdt_vec_each(regex, only_on) {
		if (!matches(self, regex) && !self->subject.gave_up)
			continue;
		if (self->used)
			self->used[regex->id] = true;
		return true;
	}
	return false;
}

static inline bool passes_only_on(struct rdt_recogniser *self, const struct rdt_message *message)
{
	if (message->only_on && message->only_on != self->only_on) {
		self->only_on = message->only_on;
		self->passed = matches_any(self, message->only_on);
	}
	return !message->only_on || self->passed;
}

static void try_during(struct rdt_recogniser *self, size_t tracker, const struct rdt_record *record)
{
	const struct rdt_wordings *wordings = &self->rules->during[tracker];
	uint64_t *misses = (uint64_t *)rdt_recent_answer(self->misses, record->message) + tracker;

	for (size_t i = 0; i < wordings->count; i++) {
		const struct rdt_message *message = wordings->at[i]->message;
		uint64_t bit = i < 64 ? UINT64_C(1) << i : 0;

		if (*misses & bit || has_matched(self, message))
			continue;
		bool is_tried = passes_only_on(self, message);

		if (is_tried && try_pattern(self, &wordings->at[i]->first, record))
			take_match(self, wordings->at[i], record, false);
		else if (!is_tried || !self->subject.gave_up)
			*misses |= bit;
	}
}

/* The forms that need no heading. Nearly every line is turned away by an `only_on`. */
static void try_no_heading(struct rdt_recogniser *self, const struct rdt_record *record)
{
	bool any = false;

	rdt_vec_each(message, &self->no_heading_files)
		any = any || passes_only_on(self, *message);
	for (size_t i = 0; any && i < self->no_heading.count; i++)
		if (passes_only_on(self, self->no_heading.at[i]->message))
			try_wording(self, self->no_heading.at[i], record);
}

/* Puts the hint's captures in self->fields, and returns whether they are typed. */
static inline bool take_captures(struct rdt_recogniser *self, const struct rdt_wording *wording,
                                 const struct rdt_hint *hint, const char *message)
{
	const struct rdt_hint_capture *captures = rdt_hint_captures(hint);
	struct rdt_fields *fields = &self->fields;
	bool typed = !wording->then.count;

	while (fields->room < hint->captures)
		fields->at =
			rdt_vec_grow(self->heap, fields->at, &fields->room, sizeof(*fields->at));
	fields->count = hint->captures;
	for (uint32_t i = 0; i < hint->captures; i++) {
		const struct rdt_hint_capture *capture = &captures[i];

		fields->at[i].name = capture->name;
		/* If one needs typing, all are typed later, which leaves numbers as they are. */
		typed = typed && capture->number != RDT_UNKNOWN;
		if (typed && capture->number != RDT_STAYS_TEXT)
			fields->at[i].value = rdt_int(capture->number);
		else
			fields->at[i].value =
				rdt_text((struct rdt_str){ message + capture->at, capture->len });
	}
	return typed;
}

static void follow_hints(struct rdt_recogniser *self, const struct rdt_record *record)
{
	const struct rdt_hint *hint = (const void *)record->hints.ptr;
	const void *end = record->hints.ptr + record->hints.len;

	for (; hint != end; hint = rdt_hint_next(hint)) {
		const struct rdt_wording *wording = self->rules->by_regex.at[hint->regex];

		if (wording->message->generic && self->matched.count)
			return;
		if (hint->captures == RDT_HINT_UNTRIED) {
			try_wording(self, wording, record);
			continue;
		}
		if (!has_matched(self, wording->message))
			take_match(self, wording, record,
			           take_captures(self, wording, hint, record->message.ptr));
	}
}

static void *open_hinter(void *recogniser, struct rdt_heap *own)
{
	const struct rdt_recogniser *self = recogniser;
	struct rdt_heap *heap = own ? own : self->heap;
	struct rdt_hinter *hinter = RDT_NEW(heap, struct rdt_hinter);

	hinter->heap = heap;
	hinter->wordings = self->rules->by_regex.at;
	hinter->matcher = own ? rdt_matcher_new(own, self->rules->patterns, false) : self->matcher;
	hinter->notable = self->notable ? rdt_matcher_new(heap, self->notable, false) : NULL;
	return hinter;
}

struct rdt_line_filter rdt_recogniser_filter(struct rdt_recogniser *self,
                                             const struct rdt_patterns *notable)
{
	self->notable = notable;
	return (struct rdt_line_filter){ self, open_hinter, rdt_hints_prescan, rdt_hints_candidates,
		                         rdt_hints_make };
}

/* Tries the patterns that apply only after certain lines: `then` and `during`. */
__attribute__((noinline)) static void
try_watched(struct rdt_recogniser *self, const struct rdt_record *record, uint32_t watchers)
{
	self->only_on = NULL;
	if (watchers & 1U << RDT_SLOT_UNFINISHED)
		rdt_multiline_continue(self, record);
	for (size_t i = 0; rdt_trackers[i]; i++)
		if (self->rules->during[i].count && watchers & 1U << rdt_trackers[i]->slot)
			try_during(self, i, record);
	if (watchers & 1U << RDT_SLOT_LISTENING && !(watchers & 1U << RDT_SLOT_REGISTERS))
		try_no_heading(self, record);
}

__attribute__((noinline)) static void try_candidates(struct rdt_recogniser *self,
                                                     const struct rdt_record *record)
{
	const struct rdt_wording *const *wordings = self->rules->by_regex.at;
	const uint32_t *ids = NULL;
	size_t count = rdt_matcher_candidates(self->matcher, record->message, &ids);

	for (size_t i = 0; i < count; i++)
		if (!wordings[ids[i]]->message->generic)
			try_wording(self, wordings[ids[i]], record);
	for (size_t i = 0; i < count && !self->matched.count; i++)
		if (wordings[ids[i]]->message->generic)
			try_wording(self, wordings[ids[i]], record);
}

void rdt_recognise(struct rdt_recogniser *self, const struct rdt_record *record, uint32_t watchers)
{
	self->matched.count = 0;
	self->subject.message = record->message;
	self->subject.tags_known = 0;
	if (watchers & self->watchers)
		try_watched(self, record, watchers);
	if (!record->hints.ptr || rdt_hints_are_ordinary(record->hints))
		try_candidates(self, record);
	else if (record->hints.len)
		follow_hints(self, record);
}

static void look_up(void *recogniser, struct rdt_str message, struct rdt_meaning *meaning)
{
	struct rdt_recogniser *self = recogniser;
	const uint32_t *ids = NULL;
	size_t count = rdt_matcher_candidates(self->matcher, message, &ids);

	self->subject = (struct rdt_subject){ .message = message };
	meaning->ignorable = !count;
	for (int generic = 0; generic <= 1 && !meaning->count; generic++) {
		meaning->generic = generic;
		for (size_t i = 0; i < count; i++) {
			const struct rdt_wording *wording = self->rules->by_regex.at[ids[i]];

			if (wording->message->generic == meaning->generic &&
			    wording->message->mark != RDT_MARK_UNKNOWN &&
			    matches(self, &wording->first) &&
			    (wording->then.count || complete_fields(self, wording, false))) {
				rdt_meaning_add(meaning, wording->message);
				meaning->opens_listing |= wording->message->opens_listing;
			}
		}
	}
}

struct rdt_lookup rdt_recogniser_lookup(struct rdt_recogniser *self)
{
	return (struct rdt_lookup){ self, look_up };
}

void rdt_recogniser_mark_used(struct rdt_recogniser *self, bool *used)
{
	self->used = used;
}
