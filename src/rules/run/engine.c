#include "rules/run/engine.h"

#include "rules/run/field_steps.h"

#include <errno.h>

#define MAX_CACHED_STACKS 1024
#define MAX_QUOTED_READINGS 16

struct rdt_engine {
	struct rdt_heap *heap;
	struct rdt_rule_sink sink;
	struct rdt_sequencer *sequencer;
	struct rdt_fields fields;
	struct rdt_scratch scratch;
	struct rdt_map by_stack; /* a cache for clauses_for() */
	struct rdt_buf key;
	struct rdt_clauses matched; /* by the current event */
	struct rdt_map names;       /* of the queries' columns */
};

struct rdt_engine *rdt_engine_new(struct rdt_heap *heap, struct rdt_rule_sink sink,
                                  struct rdt_notes *notes)
{
	struct rdt_engine *engine = RDT_NEW(heap, struct rdt_engine);

	engine->heap = engine->names.heap = engine->key.heap = heap;
	engine->sink = sink;
	engine->sequencer = rdt_sequencer_new(heap, sink, notes);
	engine->scratch = RDT_SCRATCH(heap);
	return engine;
}

struct rdt_sequencer *rdt_engine_sequencer(struct rdt_engine *engine)
{
	return engine->sequencer;
}

static void add_own_fields(struct rdt_engine *engine, const struct rdt_clause *clause,
                           struct rdt_event *event)
{
	if (!rdt_has_own_fields(&clause->steps))
		return;
	rdt_fields_assign(engine->heap, &engine->fields, event->fields);
	event->fields = &engine->fields;
	rdt_field_steps_type(&clause->steps, &engine->fields, &engine->scratch);
	rdt_field_steps_compute(&clause->steps, &engine->fields, &engine->scratch);
}

/* Gives the event the clause's own fields. False if the clause does not want it. */
static bool accepts(struct rdt_engine *engine, const struct rdt_clause *clause,
                    struct rdt_event *event)
{
	rdt_arena_reset(&engine->scratch.arena);
	if (clause->when_first &&
	    !rdt_field_steps_when(&clause->steps, event->fields, &engine->scratch))
		return false;
	add_own_fields(engine, clause, event);
	return clause->when_first ||
	       rdt_field_steps_when(&clause->steps, event->fields, &engine->scratch);
}

static inline void run_clause(struct rdt_engine *engine, const struct rdt_clause *clause,
                              const struct rdt_event *event)
{
	bool ends = clause->role > RDT_NOT_FOLLOWED_BY && clause->role < RDT_TRIGGER;

	if (ends && !engine->sink.is_open(clause->rule, event->scope))
		return;
	struct rdt_event own = *event;

	if (!accepts(engine, clause, &own))
		return;
	if (ends)
		engine->sink.end(engine->sink.self, clause, &own);
	else if (clause->role == RDT_NEAR)
		engine->sink.near(engine->sink.self, clause, &own);
	else
		rdt_sequencer_event(engine->sequencer, clause, &own);
}

/* Whether its `when` alone decides if the rule fires, and from the event as it is. */
static inline bool fires_at_once(const struct rdt_clause *clause)
{
	const struct rdt_rule *rule = clause->rule;

	if (clause->role != RDT_TRIGGER || !clause->when_first || rule->unless.count ||
	    rule->times || rule->is_note || rule->after_us != RDT_NO_DURATION)
		return false;
	for (size_t i = 0; i < RDT_COUNT(rule->sequence); i++)
		if (rule->sequence[i])
			return false;
	return true;
}

static bool replaces(const struct rdt_rule *rule, const struct rdt_rule *general)
{
	return rule != general && rdt_rule_among(general, &rule->replaces);
}

static bool is_replaced_later(const struct rdt_clauses *matched, size_t at)
{
	for (size_t i = at + 1; i < matched->count; i++)
		if (fires_at_once(matched->at[i]) &&
		    replaces(matched->at[i]->rule, matched->at[at]->rule))
			return true;
	return false;
}

static bool stack_fits(const struct rdt_rule *rule, struct rdt_str kind, struct rdt_str frames)
{
	bool fits = !rule->stack_kinds.count;

	rdt_vec_each(glob, &rule->stack_kinds)
		fits = fits || rdt_glob_any_word(*glob, kind);
	rdt_vec_each(glob, &rule->stack_frames)
		fits = fits && rdt_glob_any_word(*glob, frames);
	return fits;
}

/* The topic's clauses, less the triggers whose `stack` does not fit. Valid until the next call. */
static const struct rdt_clauses *clauses_for(struct rdt_engine *engine,
                                             const struct rdt_topic *topic,
                                             const struct rdt_fields *fields)
{
	struct rdt_str kind = rdt_fields_get(fields, "kind").text;
	struct rdt_str frames = rdt_fields_get(fields, "frames").text;
	const uint64_t head[] = { (uintptr_t)topic, kind.len };

	engine->key.len = 0;
	rdt_buf_add(&engine->key, RDT_BYTES(head));
	rdt_buf_add(&engine->key, kind);
	rdt_buf_add(&engine->key, frames);
	struct rdt_clauses *clauses = rdt_map_get(&engine->by_stack, rdt_buf_str(&engine->key));

	if (clauses)
		return clauses;
	rdt_map_make_room(&engine->by_stack, engine->heap, MAX_CACHED_STACKS);
	clauses = RDT_NEW(engine->by_stack.heap, struct rdt_clauses);
	rdt_vec_each(clause, &topic->clauses)
		if ((*clause)->role != RDT_TRIGGER || stack_fits((*clause)->rule, kind, frames))
			rdt_vec_push(engine->by_stack.heap, clauses, *clause);
	rdt_map_put(&engine->by_stack, rdt_buf_str(&engine->key), clauses);
	return clauses;
}

/* Many rules match a tracker's event, so all are found first, to see which replace others. */
static void run_derived(struct rdt_engine *engine, const struct rdt_topic *topic,
                        const struct rdt_event *event)
{
	const struct rdt_clauses *clauses = clauses_for(engine, topic, event->fields);

	engine->matched.count = 0;
	rdt_arena_reset(&engine->scratch.arena);
	rdt_vec_each(clause, clauses)
		if (!(*clause)->when_first ||
		    rdt_field_steps_when(&(*clause)->steps, event->fields, &engine->scratch))
			rdt_vec_push(engine->heap, &engine->matched, *clause);
	for (size_t i = 0; i < engine->matched.count; i++) {
		const struct rdt_clause *clause = engine->matched.at[i];
		struct rdt_event own = *event;

		if (!fires_at_once(clause)) {
			run_clause(engine, clause, event);
			continue;
		}
		add_own_fields(engine, clause, &own);
		if (is_replaced_later(&engine->matched, i))
			engine->sink.fire_replaced(engine->sink.self, clause->rule, &own);
		else
			engine->sink.fire(engine->sink.self, clause->rule, &own);
	}
}

/* Puts the lines of the readings that the rule quotes in `lines`, each once. Returns how many. */
static size_t quote(const struct rdt_rule *rule, const struct rdt_named_lines *readings,
                    struct rdt_line *lines)
{
	size_t count = 0;

	rdt_vec_each(name, &rule->quotes) {
		const struct rdt_line *line = NULL;

		rdt_vec_each(reading, readings)
			if (!line && !strcmp(reading->name, *name))
				line = reading->line;
		for (size_t i = 0; line && i < count; i++)
			if (lines[i].at.source == line->at.source &&
			    lines[i].at.line == line->at.line)
				line = NULL;
		if (line && count < MAX_QUOTED_READINGS)
			lines[count++] = *line;
	}
	return count;
}

/* State has no order in time, so it takes no part in counts, sequences and endings. */
static void run_on_state(struct rdt_engine *engine, const struct rdt_topic *topic,
                         const struct rdt_event *event)
{
	struct rdt_line lines[MAX_QUOTED_READINGS];

	engine->matched.count = 0;
	rdt_vec_each(clause, &topic->clauses) {
		struct rdt_event own = *event;

		if ((*clause)->role == RDT_NEAR)
			run_clause(engine, *clause, event);
		else if ((*clause)->role == RDT_TRIGGER && accepts(engine, *clause, &own))
			rdt_vec_push(engine->heap, &engine->matched, *clause);
	}
	rdt_vec_each(clause, &engine->matched) {
		struct rdt_event own = *event;
		size_t count = quote((*clause)->rule, event->readings, lines);
		bool is_replaced = false;

		if (count) {
			own.lines = lines;
			own.line_count = count;
		}
		rdt_vec_each(other, &engine->matched)
			is_replaced = is_replaced || replaces((*other)->rule, (*clause)->rule);
		if (!is_replaced && accepts(engine, *clause, &own))
			engine->sink.fire(engine->sink.self, (*clause)->rule, &own);
	}
}

void rdt_engine_event(struct rdt_engine *engine, const struct rdt_topic *topic,
                      const struct rdt_event *event)
{
	if (event->readings)
		run_on_state(engine, topic, event);
	else if (topic->derived)
		run_derived(engine, topic, event);
	else
		rdt_vec_each(clause, &topic->clauses)
			run_clause(engine, *clause, event);
}

struct query_run {
	struct rdt_engine *engine;
	const struct rdt_rule *rule;
	struct rdt_model *model;
	const struct rdt_scopes *scopes;
	struct rdt_heap *heap;
};

static void fire_row(struct query_run *run, struct rdt_fields *row)
{
	struct rdt_engine *engine = run->engine;
	int64_t source = rdt_value_int(rdt_fields_get(row, "source_id"));
	int64_t number = rdt_value_int(rdt_fields_get(row, "line"));
	struct rdt_heap *heap = rdt_heap_child(run->heap);
	struct rdt_line line = { 0 };
	uint32_t scope_id = 0;

	bool placed = source >= 1 && source <= UINT32_MAX && number >= 1;
	bool found = placed && rdt_model_find_line(run->model, heap, (uint32_t)source,
	                                           (uint64_t)number, &scope_id, &line);

	if (placed && !found && rdt_model_has_aged(run->model)) {
		rdt_heap_free(heap);
		return;
	}
	if (!found || scope_id - 1 >= run->scopes->count)
		rdt_raise(heap, -EINVAL,
		          "a row's source_id and line name no line of the model; take both from "
		          "one view");
	/* The model lacks the order within a scope. Line numbers stand in for it. */
	line.at.order = 0;
	rdt_fields_set(run->heap, row, "source_id", RDT_NO_VALUE);
	rdt_fields_set(run->heap, row, "line", RDT_NO_VALUE);
	struct rdt_event event = { .name = run->rule->info.id,
		                   .scope = run->scopes->at[scope_id - 1],
		                   .lines = &line,
		                   .line_count = 1,
		                   .fields = row,
		                   .repeats = 1 };

	if (accepts(engine, run->rule->trigger, &event))
		engine->sink.fire(engine->sink.self, run->rule, &event);
	rdt_heap_free(heap);
}

const char *rdt_engine_keep_name(struct rdt_engine *engine, const char *name)
{
	char *kept = rdt_map_get(&engine->names, rdt_str_of(name));

	if (!kept) {
		kept = rdt_text_copy(engine->heap, name);
		rdt_map_put(&engine->names, rdt_str_of(name), kept);
	}
	return kept;
}

static void run_query(void *arg)
{
	struct query_run *run = arg;
	struct rdt_query *query = rdt_query_open(run->heap, run->model, run->rule->sql);
	struct rdt_names columns = { 0 };
	struct rdt_fields row = { 0 };

	/* Findings keep the names. */
	for (size_t i = 0; i < rdt_query_columns(query); i++)
		rdt_vec_push(run->heap, &columns,
		             rdt_engine_keep_name(run->engine, rdt_query_column_name(query, i)));
	while (rdt_query_next(query)) {
		row.count = 0;
		for (size_t i = 0; i < columns.count; i++)
			rdt_fields_set(run->heap, &row, columns.at[i], rdt_query_value(query, i));
		fire_row(run, &row);
	}
}

void rdt_engine_query(struct rdt_engine *engine, const struct rdt_rule *rule,
                      struct rdt_model *model, const struct rdt_scopes *scopes)
{
	struct query_run run = { engine, rule, model, scopes, rdt_heap_child(engine->heap) };
	int status = rdt_try(engine->heap, run_query, &run);
	const struct rdt_node *at = rdt_node_get(rule->info.node, "sql");

	rdt_heap_free(run.heap);
	if (status)
		rdt_raise(engine->heap, status, "%s:%u:%u: rule %s: %s", at->file, at->line,
		          at->column, rule->info.id, rdt_heap_error(engine->heap));
}
