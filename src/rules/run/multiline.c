/* Messages of several lines: those whose `match` is followed by `then` patterns. */
#include "rules/run/recognise.h"
#include "rules/run/recogniser_state.h"
#include "util/list.h"

enum {
	MAX_STRAY_LINES = 12,
	MAX_UNFINISHED = 32,
};

/* A message that waits for its later lines. */
struct unfinished {
	struct rdt_list link;
	struct rdt_heap *heap;
	const struct rdt_wording *wording;
	struct rdt_fields fields;
	size_t first_fields; /* how many the first line gave */
	RDT_VEC(struct rdt_line) lines;
	size_t next_then;
	uint64_t repeats;
	uint32_t caller;
};

struct unfinished_list {
	struct rdt_list all; /* the oldest first */
	size_t count;
};

static void finish(struct rdt_recogniser *self, struct rdt_scope *scope, struct unfinished *open)
{
	struct unfinished_list *list = scope->slots[RDT_SLOT_UNFINISHED];

	rdt_list_remove(&open->link);
	rdt_scope_watch(scope, RDT_SLOT_UNFINISHED, --list->count > 0);
	rdt_fields_assign(self->heap, &self->fields, &open->fields);
	deliver(self, open->wording,
	        &(struct rdt_event){ .scope = scope,
	                             .lines = open->lines.at,
	                             .line_count = open->lines.count,
	                             .repeats = open->repeats,
	                             .caller = open->caller },
	        false);
	rdt_heap_free(open->heap);
}

static const struct rdt_place *last_place(const struct unfinished *open)
{
	return &open->lines.at[open->lines.count - 1].at;
}

/* Adds the line, and the captures in self->fields. */
static void add_line(struct rdt_recogniser *self, struct unfinished *open,
                     const struct rdt_record *record)
{
	const struct rdt_line *line = rdt_line_clone(open->heap, &record->line);
	const struct rdt_fields *captures = rdt_fields_clone(open->heap, &self->fields);

	rdt_vec_push(open->heap, &open->lines, *line);
	rdt_vec_each(field, captures)
		rdt_fields_set(open->heap, &open->fields, field->name, field->value);
	if (line->at.time_us != RDT_UNKNOWN)
		rdt_scope_wake(record->scope, line->at.time_us + RDT_MESSAGE_PATIENCE_US);
}

void rdt_multiline_begin(struct rdt_recogniser *self, const struct rdt_wording *wording,
                         const struct rdt_record *record)
{
	struct rdt_scope *scope = record->scope;
	struct unfinished_list *list = scope->slots[RDT_SLOT_UNFINISHED];

	if (!list) {
		list = scope->slots[RDT_SLOT_UNFINISHED] =
			RDT_NEW(scope->heap, struct unfinished_list);
		rdt_list_init(&list->all);
	}
	struct rdt_heap *heap = rdt_heap_child(scope->heap);
	struct unfinished *open = RDT_NEW(heap, struct unfinished);

	*open = (struct unfinished){ .heap = heap,
		                     .wording = wording,
		                     .repeats = record->repeats,
		                     .caller = record->caller,
		                     .first_fields = self->fields.count };
	add_line(self, open, record);
	rdt_list_append(&list->all, &open->link);
	rdt_scope_watch(scope, RDT_SLOT_UNFINISHED, true);
	if (++list->count > MAX_UNFINISHED)
		finish(self, scope, RDT_OWNER(list->all.next, struct unfinished, link));
}

/* A later line that names another queue, say, belongs to another message. */
static bool agrees(const struct unfinished *open, const struct rdt_fields *captures)
{
	for (size_t i = 0; i < open->first_fields; i++) {
		struct rdt_value again = rdt_fields_get(captures, open->fields.at[i].name);

		if (again.type != RDT_NULL && !rdt_value_equal(again, open->fields.at[i].value))
			return false;
	}
	return true;
}

static void try_next_line(struct rdt_recogniser *self, struct unfinished *open,
                          const struct rdt_record *record)
{
	const struct rdt_wording *wording = open->wording;

	if (has_matched(self, wording->message) ||
	    (open->caller && record->caller && open->caller != record->caller))
		return;
	for (size_t step = open->next_then; step < wording->then.count; step++) {
		if (!try_pattern(self, &wording->then.at[step], record) ||
		    !agrees(open, &self->fields))
			continue;
		add_line(self, open, record);
		if (self->used)
			self->used[wording->then.at[step].id] = true;
		open->next_then = step + 1;
		rdt_vec_push(self->heap, &self->matched, wording->message);
		return;
	}
}

/* Messages that have had later lines come first, and then the rest, the newest first. */
void rdt_multiline_continue(struct rdt_recogniser *self, const struct rdt_record *record)
{
	struct unfinished_list *list = record->scope->slots[RDT_SLOT_UNFINISHED];

	rdt_list_each(link, &list->all)
		if (RDT_OWNER(link, struct unfinished, link)->next_then)
			try_next_line(self, RDT_OWNER(link, struct unfinished, link), record);
	for (struct rdt_list *link = list->all.prev; link != &list->all; link = link->prev)
		if (!RDT_OWNER(link, struct unfinished, link)->next_then)
			try_next_line(self, RDT_OWNER(link, struct unfinished, link), record);
	rdt_list_each(link, &list->all) {
		struct unfinished *open = RDT_OWNER(link, struct unfinished, link);

		if (open->next_then == open->wording->then.count ||
		    record->line.at.order - last_place(open)->order >= MAX_STRAY_LINES)
			finish(self, record->scope, open);
	}
}

void rdt_recogniser_flush(struct rdt_recogniser *self, struct rdt_scope *scope, bool all)
{
	struct unfinished_list *list = scope->slots[RDT_SLOT_UNFINISHED];

	if (!list)
		return;
	rdt_list_each(link, &list->all) {
		struct unfinished *open = RDT_OWNER(link, struct unfinished, link);
		int64_t time_us = last_place(open)->time_us;

		if (all ||
		    (time_us != RDT_UNKNOWN && scope->now_us > time_us + RDT_MESSAGE_PATIENCE_US))
			finish(self, scope, open);
		else if (time_us != RDT_UNKNOWN)
			rdt_scope_wake(scope, time_us + RDT_MESSAGE_PATIENCE_US);
	}
}
