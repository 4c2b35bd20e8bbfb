/* The part of a rule that spans events: what came before, how often, and what comes after. */
#include "rules/run/engine.h"
#include "rules/run/memory.h"

enum {
	MAX_WAITING_LINES = 24,
};

/* A trigger that waits for its `followed_by` or `not_followed_by` clause. */
struct waiting {
	struct rdt_list by_key, by_age;
	const struct rdt_clause *clause;
	struct rdt_event event; /* its fields and lines are copies */
	bool fired; /* because a live log was idle; a delayed line may still retract that */
};

struct rdt_sequencer {
	struct rdt_heap *heap;
	struct rdt_rule_sink sink;
	struct rdt_notes *notes;
	struct rdt_buf key;
	struct rdt_fields fields;
	RDT_VEC(struct rdt_line) lines, joined;
};

struct rdt_sequencer *rdt_sequencer_new(struct rdt_heap *heap, struct rdt_rule_sink sink,
                                        struct rdt_notes *notes)
{
	struct rdt_sequencer *self = RDT_NEW(heap, struct rdt_sequencer);

	*self = (struct rdt_sequencer){
		.heap = heap, .sink = sink, .notes = notes, .key.heap = heap
	};
	return self;
}

static struct rdt_memory *memory_of(struct rdt_sequencer *self, struct rdt_scope *scope)
{
	if (!scope->slots[RDT_SLOT_ENGINE]) {
		struct rdt_memory *memory = RDT_NEW(scope->heap, struct rdt_memory);

		memory->heap = memory->keys.heap = scope->heap;
		memory->notes = self->notes;
		scope->slots[RDT_SLOT_ENGINE] = memory;
	}
	return scope->slots[RDT_SLOT_ENGINE];
}

static struct rdt_str make_key(struct rdt_sequencer *self, const struct rdt_clause *clause,
                               const struct rdt_event *event)
{
	const struct rdt_names *same =
		clause->role == RDT_TRIGGER ? &clause->rule->times_same : &clause->same;
	const uint32_t head[] = { clause->rule->index, clause->role, clause->place,
		                  event->lines[0].at.run };

	self->key.len = 0;
	rdt_buf_add(&self->key, RDT_BYTES(head));
	rdt_vec_each(name, same) {
		rdt_value_print(&self->key, rdt_fields_get(event->fields, *name));
		rdt_buf_putc(&self->key, '\0');
	}
	return rdt_buf_str(&self->key);
}

static struct rdt_memo *remember(struct rdt_sequencer *self, const struct rdt_clause *clause,
                                 const struct rdt_event *event)
{
	return rdt_memory_touch(memory_of(self, event->scope), clause,
	                        make_key(self, clause, event), event->lines[0].at.time_us);
}

static void note_untimed(struct rdt_sequencer *self, const struct rdt_rule *rule)
{
	RDT_NOTE(self->notes, RDT_NOTE_RULE_NEEDS_TIMES, .name = rule->info.id);
}

/* Keeps the latest two: the very latest may be the trigger's own line. */
static void keep_earlier(struct rdt_sequencer *self, const struct rdt_clause *clause,
                         const struct rdt_event *event)
{
	struct rdt_memo *earlier = remember(self, clause, event);
	struct rdt_line kept = event->lines[0];

	if (!earlier)
		return;
	/* Only a line that lets the rule fire is quoted. */
	if (clause->role != RDT_PRECEDED_BY)
		kept.text.len = 0;
	struct rdt_line *line = rdt_line_replace(event->scope->heap, earlier->lines[1], &kept);

	earlier->lines[1] = earlier->lines[0];
	earlier->lines[0] = line;
}

static const struct rdt_line *find_earlier(struct rdt_sequencer *self,
                                           const struct rdt_clause *clause,
                                           const struct rdt_event *event)
{
	if (!clause)
		return NULL;
	const struct rdt_memo *earlier = rdt_memory_recall(memory_of(self, event->scope), clause,
	                                                   make_key(self, clause, event));
	const struct rdt_place *at = &event->lines[0].at;

	for (size_t i = 0; earlier && i < earlier->line_count; i++) {
		const struct rdt_line *line = earlier->lines[i];

		if (line && line->at.order < at->order &&
		    rdt_in_time(line->at.time_us, at->time_us, clause->within_us))
			return line;
	}
	return NULL;
}

/* Whether one of the rule's `unless` events came just before the trigger, or has come since. */
static bool is_ruled_out(struct rdt_sequencer *self, const struct rdt_rule *rule,
                         const struct rdt_event *event)
{
	rdt_vec_each(clause, &rule->unless) {
		const struct rdt_memo *latest = rdt_memory_recall(
			memory_of(self, event->scope), *clause, make_key(self, *clause, event));

		if (latest &&
		    rdt_in_time(latest->time_us, event->lines[0].at.time_us, (*clause)->within_us))
			return true;
	}
	return false;
}

static void fire(struct rdt_sequencer *self, const struct rdt_rule *rule,
                 const struct rdt_event *event)
{
	if (!is_ruled_out(self, rule, event))
		self->sink.fire(self->sink.self, rule, event);
}

static void add_time(struct rdt_heap *heap, struct rdt_memo *memo, size_t times, int64_t time_us)
{
	if (memo->times_us.count < times)
		rdt_vec_push(heap, &memo->times_us, time_us);
	else
		memo->times_us.at[memo->seen % times] = time_us;
	memo->seen++;
}

static bool count_is_met(struct rdt_sequencer *self, const struct rdt_rule *rule,
                         const struct rdt_memo *memo, int64_t now_us)
{
	if (memo->seen < rule->times)
		return false;
	int64_t oldest_us = memo->times_us.at[memo->seen % rule->times];

	if (rule->times_within_us != RDT_NO_DURATION &&
	    (now_us == RDT_UNKNOWN || oldest_us == RDT_UNKNOWN)) {
		note_untimed(self, rule);
		return false;
	}
	return rdt_in_time(oldest_us, now_us, rule->times_within_us);
}

/* Counts the event. If that meets the rule's count, the event takes in the repeats before it. */
static bool count(struct rdt_sequencer *self, const struct rdt_clause *trigger,
                  struct rdt_event *event)
{
	const struct rdt_rule *rule = trigger->rule;
	struct rdt_heap *heap = event->scope->heap;
	struct rdt_memo *memo = remember(self, trigger, event);
	int64_t now_us = event->lines[0].at.time_us;
	uint64_t added = RDT_MIN(event->repeats, rule->times);

	if (!memo)
		return false;
	uint64_t before = memo->seen;

	for (uint64_t i = 0; i < added; i++)
		add_time(heap, memo, rule->times, now_us);
	if (!count_is_met(self, rule, memo, now_us)) {
		struct rdt_line *line = rdt_line_clone(heap, event->lines);

		rdt_free(memo->lines[before % RDT_MEMO_LINES]);
		memo->lines[before % RDT_MEMO_LINES] = line;
		return false;
	}
	uint64_t unreported = RDT_MIN(before - memo->fired, rule->times - added);

	event->repeats += unreported;
	memo->fired = memo->seen;
	for (uint64_t back = RDT_MIN(unreported, RDT_MEMO_LINES); back; back--)
		if (memo->lines[(before - back) % RDT_MEMO_LINES])
			rdt_vec_push(self->heap, &self->lines,
			             *memo->lines[(before - back) % RDT_MEMO_LINES]);
	return true;
}

static int64_t deadline_us(const struct waiting *waiting)
{
	int64_t time_us = waiting->event.lines[0].at.time_us;

	if (time_us == RDT_UNKNOWN || waiting->clause->within_us == RDT_NO_DURATION)
		return INT64_MAX;
	return time_us + waiting->clause->within_us;
}

static void start_waiting(struct rdt_sequencer *self, const struct rdt_clause *clause,
                          const struct rdt_event *event)
{
	struct rdt_scope *scope = event->scope;
	struct rdt_memory *memory = memory_of(self, scope);
	size_t line_count = RDT_MIN(event->line_count, MAX_WAITING_LINES);

	if (!rdt_memory_make_room(memory, clause))
		return;
	struct rdt_str key = make_key(self, clause, event);
	struct rdt_list *by_key = rdt_map_get(&memory->keys, key);

	if (!by_key) {
		by_key = RDT_NEW(scope->heap, struct rdt_list);
		rdt_list_init(by_key);
		rdt_map_put(&memory->keys, key, by_key);
	}
	struct waiting *waiting =
		rdt_alloc(scope->heap, sizeof(*waiting) + line_count * sizeof(*event->lines));
	struct rdt_line *lines = (struct rdt_line *)(waiting + 1);

	for (size_t i = 0; i < line_count; i++) {
		lines[i] = event->lines[i];
		lines[i].text.ptr = rdt_strdup(scope->heap, lines[i].text);
	}
	waiting->clause = clause;
	waiting->event = *event;
	waiting->event.lines = lines;
	waiting->event.line_count = line_count;
	waiting->event.fields = rdt_fields_clone(scope->heap, event->fields);
	rdt_list_append(by_key, &waiting->by_key);
	rdt_list_append(&rdt_memory_queue(memory, &memory->waits, clause)->by_age,
	                &waiting->by_age);
	memory->waiting++;
	rdt_scope_wake(scope, deadline_us(waiting));
}

static void stop_waiting(struct rdt_sequencer *self, struct waiting *waiting)
{
	memory_of(self, waiting->event.scope)->waiting--;
	rdt_list_remove(&waiting->by_key);
	rdt_list_remove(&waiting->by_age);
	for (size_t i = 0; i < waiting->event.line_count; i++)
		rdt_free(waiting->event.lines[i].text.ptr);
	rdt_free(waiting->event.fields);
	rdt_free(waiting);
}

static void fire_pair(struct rdt_sequencer *self, const struct waiting *first,
                      const struct rdt_event *second)
{
	struct rdt_event both = first->event;

	self->joined.count = 0;
	rdt_fields_assign(self->heap, &self->fields, first->event.fields);
	rdt_vec_each(field, second->fields)
		if (rdt_fields_get(&self->fields, field->name).type == RDT_NULL)
			rdt_vec_push(self->heap, &self->fields, *field);
	for (size_t i = 0; i < both.line_count; i++)
		rdt_vec_push(self->heap, &self->joined, both.lines[i]);
	for (size_t i = 0; i < second->line_count; i++)
		rdt_vec_push(self->heap, &self->joined, second->lines[i]);
	both.fields = &self->fields;
	both.lines = self->joined.at;
	both.line_count = self->joined.count;
	fire(self, first->clause->rule, &both);
}

static void end_waits(struct rdt_sequencer *self, const struct rdt_clause *clause,
                      const struct rdt_event *event)
{
	struct rdt_memory *memory = memory_of(self, event->scope);
	struct rdt_list *by_key =
		memory->waiting ? rdt_map_get(&memory->keys, make_key(self, clause, event)) : NULL;
	const struct rdt_place *at = &event->lines[0].at;

	if (!by_key)
		return;
	rdt_list_each(link, by_key) {
		struct waiting *waiting = RDT_OWNER(link, struct waiting, by_key);
		const struct rdt_place *from = &waiting->event.lines[0].at;

		if (from->order >= at->order)
			continue;
		bool in_time = rdt_in_time(from->time_us, at->time_us, clause->within_us);

		if (in_time && clause->role == RDT_FOLLOWED_BY)
			fire_pair(self, waiting, event);
		if (in_time && waiting->fired)
			self->sink.retract(self->sink.self, clause->rule, &waiting->event);
		stop_waiting(self, waiting);
	}
	if (rdt_list_empty(by_key))
		rdt_free(rdt_map_remove(&memory->keys, make_key(self, clause, event)));
}

static void trigger(struct rdt_sequencer *self, const struct rdt_clause *clause,
                    struct rdt_event event)
{
	const struct rdt_rule *rule = clause->rule;
	const struct rdt_line *earlier =
		find_earlier(self, rule->sequence[RDT_PRECEDED_BY], &event);
	const struct rdt_clause *later = rule->sequence[RDT_FOLLOWED_BY];

	if ((rule->sequence[RDT_PRECEDED_BY] && !earlier) ||
	    find_earlier(self, rule->sequence[RDT_NOT_PRECEDED_BY], &event) ||
	    is_ruled_out(self, rule, &event))
		return;
	if (rule->after_us != RDT_NO_DURATION && event.lines[0].at.time_us < rule->after_us) {
		if (event.lines[0].at.time_us == RDT_UNKNOWN)
			note_untimed(self, rule);
		return;
	}
	self->lines.count = 0;
	for (size_t i = 0; i < event.line_count; i++)
		rdt_vec_push(self->heap, &self->lines, event.lines[i]);
	if (rule->times && !count(self, clause, &event))
		return;
	if (earlier)
		rdt_vec_push(self->heap, &self->lines, *earlier);
	event.lines = self->lines.at;
	event.line_count = self->lines.count;
	if (!later)
		later = rule->sequence[RDT_NOT_FOLLOWED_BY];
	if (later)
		start_waiting(self, later, &event);
	else
		self->sink.fire(self->sink.self, rule, &event);
}

void rdt_sequencer_event(struct rdt_sequencer *self, const struct rdt_clause *clause,
                         const struct rdt_event *event)
{
	if (clause->role == RDT_TRIGGER)
		trigger(self, clause, *event);
	else if (clause->role <= RDT_UNLESS)
		keep_earlier(self, clause, event);
	else
		end_waits(self, clause, event);
}

static void fire_unanswered(struct rdt_sequencer *self, struct waiting *waiting)
{
	if (waiting->fired || waiting->clause->role != RDT_NOT_FOLLOWED_BY)
		return;
	waiting->fired = true;
	fire(self, waiting->clause->rule, &waiting->event);
}

/* Ends a wait that no event answered. */
static void drop_wait(struct rdt_sequencer *self, struct waiting *waiting)
{
	struct rdt_map *keys = &memory_of(self, waiting->event.scope)->keys;
	struct rdt_str key = make_key(self, waiting->clause, &waiting->event);

	stop_waiting(self, waiting);
	if (rdt_list_empty(rdt_map_get(keys, key)))
		rdt_free(rdt_map_remove(keys, key));
}

void rdt_sequencer_tick(struct rdt_sequencer *self, struct rdt_scope *scope)
{
	struct rdt_memory *memory = memory_of(self, scope);

	rdt_vec_each(queue, &memory->waits) {
		if ((*queue)->clause->within_us == RDT_NO_DURATION)
			continue;
		rdt_list_each(link, &(*queue)->by_age) {
			struct waiting *waiting = RDT_OWNER(link, struct waiting, by_age);
			int64_t due_us = deadline_us(waiting);

			if (due_us < scope->logged_us) {
				fire_unanswered(self, waiting);
				drop_wait(self, waiting);
			} else if (due_us < scope->now_us) {
				fire_unanswered(self, waiting);
			} else if (!waiting->fired && due_us != INT64_MAX) {
				rdt_scope_wake(scope, due_us);
				break;
			}
		}
	}
}

/* Whether a line that was lost could have been one that the clause waits for. */
static bool may_hide(const struct rdt_clause *clause, struct rdt_str function)
{
	return clause->role == RDT_NOT_FOLLOWED_BY &&
	       (!function.len || rdt_names_match(&clause->printed_by, function));
}

void rdt_sequencer_gap(struct rdt_sequencer *self, struct rdt_scope *scope, struct rdt_str function)
{
	struct rdt_memory *memory = memory_of(self, scope);

	rdt_vec_each(queue, &memory->waits)
		if (may_hide((*queue)->clause, function))
			rdt_list_each(link, &(*queue)->by_age)
				drop_wait(self, RDT_OWNER(link, struct waiting, by_age));
}

void rdt_sequencer_end(struct rdt_sequencer *self, struct rdt_scope *scope, bool run_only)
{
	struct rdt_memory *memory = memory_of(self, scope);

	rdt_vec_each(queue, &memory->waits) {
		const struct rdt_clause *clause = (*queue)->clause;

		rdt_list_each(link, &(*queue)->by_age) {
			struct waiting *waiting = RDT_OWNER(link, struct waiting, by_age);
			const struct rdt_place *at = &waiting->event.lines[0].at;

			if (run_only && !at->run)
				continue;
			if (clause->role == RDT_NOT_FOLLOWED_BY && !clause->at_end &&
			    at->time_us == RDT_UNKNOWN)
				note_untimed(self, clause->rule);
			if (clause->at_end)
				fire_unanswered(self, waiting);
			drop_wait(self, waiting);
		}
	}
}
