#include "rules/run/engine.h"

#include "rules/run/listeners.h"

#include <errno.h>

struct rdt_engine {
	struct rdt_heap *heap;
	struct rdt_rule_sink sink;
	struct rdt_notes *notes;
	struct rdt_sequencer *sequencer;
	struct rdt_fields fields;
	struct rdt_scratch scratch;
	struct rdt_listener_cache listener_cache;
	RDT_VEC(const struct rdt_clause *) concerned; /* by the event in hand */
	struct rdt_map names;                         /* of the queries' columns */
};

struct rdt_engine *rdt_engine_new(struct rdt_heap *heap, struct rdt_rule_sink sink,
                                  struct rdt_notes *notes)
{
	struct rdt_engine *engine = RDT_NEW(heap, struct rdt_engine);

	engine->heap = engine->names.heap = heap;
	engine->listener_cache.heap = engine->listener_cache.key.heap = heap;
	engine->sink = sink;
	engine->notes = notes;
	engine->sequencer = rdt_sequencer_new(heap, sink, notes);
	engine->scratch.arena.heap = heap;
	engine->scratch.buf.heap = heap;
	return engine;
}

struct rdt_sequencer *rdt_engine_sequencer(struct rdt_engine *engine)
{
	return engine->sequencer;
}

/* Gives the event the clause's own fields. False if the clause does not want it. */
static bool admit(struct rdt_engine *engine, const struct rdt_clause *clause,
                  struct rdt_event *event)
{
	const struct rdt_field_steps *field_steps = &clause->field_steps;
	const struct rdt_env env = { .fields = event->fields, .scratch = &engine->scratch };

	rdt_arena_reset(&engine->scratch.arena);
	if (!field_steps->types.count && !field_steps->formulas.count)
		return !field_steps->when || rdt_expr_holds(field_steps->when, &env);
	engine->fields.count = 0;
	rdt_vec_each(field, event->fields)
		rdt_vec_push(engine->heap, &engine->fields, *field);
	event->fields = &engine->fields;
	rdt_field_steps_type(field_steps, &engine->fields, &engine->scratch);
	return rdt_field_steps_apply(field_steps, &engine->fields, &engine->scratch);
}

static inline void tell(struct rdt_engine *engine, const struct rdt_clause *clause,
                        const struct rdt_event *event)
{
	bool ends = clause->role > RDT_NOT_FOLLOWED_BY && clause->role != RDT_TRIGGER;

	if (ends && !engine->sink.is_open(clause->rule, event->scope))
		return;
	struct rdt_event own = *event;

	if (!admit(engine, clause, &own))
		return;
	if (ends)
		engine->sink.end(engine->sink.self, clause, &own);
	else
		rdt_sequencer_event(engine->sequencer, clause, &own);
}

/* Whether its `when` alone decides if the rule fires, and with the event as it is. */
static inline bool is_plain(const struct rdt_clause *clause)
{
	const struct rdt_rule *rule = clause->rule;

	if (clause->role != RDT_TRIGGER || clause->field_steps.types.count ||
	    clause->field_steps.formulas.count || rule->times || rule->is_note ||
	    rule->after_us != RDT_NO_DURATION)
		return false;
	for (size_t i = 0; i < RDT_COUNT(rule->sequence); i++)
		if (rule->sequence[i])
			return false;
	return true;
}

static bool is_replaced_later(const struct rdt_engine *engine, size_t at)
{
	const struct rdt_rule *general = engine->concerned.at[at]->rule;

	while (++at < engine->concerned.count) {
		const struct rdt_clause *later = engine->concerned.at[at];

		if (later->rule != general && rdt_rule_among(general, &later->rule->replaces) &&
		    is_plain(later))
			return true;
	}
	return false;
}

/* A tracker's event has many listeners, and the general among them yield to the specific. */
static void tell_derived(struct rdt_engine *engine, const struct rdt_topic *topic,
                         const struct rdt_event *event)
{
	const struct rdt_listeners *listeners =
		rdt_listeners_of(&engine->listener_cache, topic, event->fields);
	const struct rdt_env env = { .fields = event->fields, .scratch = &engine->scratch };

	engine->concerned.count = 0;
	rdt_arena_reset(&engine->scratch.arena);
	for (size_t i = 0; i < listeners->count; i++)
		if (!is_plain(listeners->at[i]) ||
		    rdt_expr_holds(listeners->at[i]->field_steps.when, &env))
			rdt_vec_push(engine->heap, &engine->concerned, listeners->at[i]);
	for (size_t i = 0; i < engine->concerned.count; i++) {
		const struct rdt_clause *clause = engine->concerned.at[i];

		if (!is_plain(clause))
			tell(engine, clause, event);
		else if (is_replaced_later(engine, i))
			engine->sink.fire_in_vain(engine->sink.self, clause->rule, event);
		else
			engine->sink.fire(engine->sink.self, clause->rule, event);
	}
}

void rdt_engine_event(struct rdt_engine *engine, const struct rdt_topic *topic,
                      const struct rdt_event *event)
{
	if (topic->derived) {
		tell_derived(engine, topic, event);
		return;
	}
	rdt_vec_each(clause, &topic->listeners)
		tell(engine, *clause, event);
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
	/* The model does not keep a line's order in its scope, but within a source the two agree.
	 */
	line.at.order = 0;
	rdt_fields_set(run->heap, row, "source_id", RDT_NO_VALUE);
	rdt_fields_set(run->heap, row, "line", RDT_NO_VALUE);
	struct rdt_event event = { .name = run->rule->info.id,
		                   .scope = run->scopes->at[scope_id - 1],
		                   .lines = &line,
		                   .line_count = 1,
		                   .fields = row,
		                   .repeats = 1 };

	if (admit(engine, run->rule->trigger, &event))
		engine->sink.fire(engine->sink.self, run->rule, &event);
	rdt_heap_free(heap);
}

const char *rdt_engine_keep_name(struct rdt_engine *engine, const char *name)
{
	char *kept = rdt_map_get(&engine->names, rdt_str_of(name));

	if (!kept) {
		kept = rdt_strdup(engine->heap, rdt_str_of(name));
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
