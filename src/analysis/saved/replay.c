/* Runs the user's rules on the events of saved databases. */
#include "analysis/saved/saved.h"
#include "db/json_columns.h"
#include "db/read/results.h"

static bool needs_lines(const struct rdt_rule *rule)
{
	static const char *const clauses[] = { "preceded_by", "not_preceded_by", "followed_by",
		                               "not_followed_by" };
	const struct rdt_node *node = rule->info.node;

	for (size_t i = 0; i < RDT_COUNT(clauses); i++)
		if (rdt_node_get(rdt_node_get(node, clauses[i]), "match"))
			return true;
	return rdt_node_get(node, "match");
}

/* By rule index. A rule with saved findings is left out, since it saw more in the logs. */
static bool *choose_rules(struct rdt_saved *saved, struct rdt_heap *heap)
{
	bool *chosen = rdt_alloc(heap, saved->rules->rules.count);
	struct rdt_map fired = { .heap = heap };
	struct rdt_names skipped = { 0 };

	rdt_vec_each(finding, &saved->findings)
		rdt_map_put(&fired, rdt_str_of((*finding)->rule), *finding);
	rdt_vec_each(each, &saved->rules->rules) {
		const struct rdt_rule *rule = *each;

		if (rule->info.builtin || !rule->info.enabled || rule->sql ||
		    rdt_map_get(&fired, rdt_str_of(rule->info.id)))
			continue;
		if (needs_lines(rule))
			rdt_vec_push(heap, &skipped, rule->info.id);
		else
			chosen[rule->index] = true;
	}
	if (skipped.count == 1)
		RDT_NOTE(saved->notes, RDT_NOTE_RULE_NEEDS_LOG, .name = skipped.at[0]);
	else if (skipped.count)
		RDT_NOTE(saved->notes, RDT_NOTE_RULES_NEED_LOG, .name = skipped.at[0],
		         .count = skipped.count - 1);
	return chosen;
}

/* The topic with only the chosen rules listening. It may have none. */
static const struct rdt_topic *narrowed(const struct rdt_saved *saved, struct rdt_map *topics,
                                        const bool *chosen, struct rdt_str name)
{
	struct rdt_topic *topic = rdt_map_get(topics, name);
	const struct rdt_topic *whole = rdt_map_get(&saved->rules->topics, name);

	if (topic || !whole)
		return topic;
	topic = RDT_NEW(topics->heap, struct rdt_topic);
	*topic = *whole;
	memset(&topic->clauses, 0, sizeof(topic->clauses));
	rdt_vec_each(clause, &whole->clauses)
		if ((*clause)->role == RDT_NEAR || chosen[(*clause)->rule->index])
			rdt_vec_push(topics->heap, &topic->clauses, *clause);
	rdt_map_put(topics, name, topic);
	return topic;
}

static void play(struct rdt_saved *saved, struct rdt_engine *engine, const struct rdt_topic *topic,
                 struct rdt_event_row *row)
{
	struct rdt_scope *scope = saved->scopes->at[row->scope_id - 1];
	struct rdt_heap *scratch = rdt_heap_child(saved->heap);
	struct rdt_fields fields = { 0 };

	(void)rdt_fields_from_json(scratch, &fields, row->fields);
	row->line.at.order = ++scope->lines;
	if (!scope->heap)
		scope->heap = rdt_heap_child(saved->heap);
	if (row->line.at.time_us > scope->now_us)
		scope->now_us = scope->logged_us = row->line.at.time_us;
	if (scope->now_us > scope->wake_us) {
		scope->wake_us = INT64_MAX;
		rdt_sequencer_tick(rdt_engine_sequencer(engine), scope);
	}
	rdt_vec_each(field, &fields)
		field->name = rdt_engine_keep_name(engine, field->name);
	rdt_engine_event(engine, topic,
	                 &(struct rdt_event){ .name = topic->name,
	                                      .scope = scope,
	                                      .lines = &row->line,
	                                      .line_count = 1,
	                                      .fields = &fields,
	                                      .repeats = row->repeats ? row->repeats : 1 });
	rdt_heap_free(scratch);
}

void rdt_saved_replay(struct rdt_saved *saved, struct rdt_engine *engine)
{
	struct rdt_heap *heap = rdt_heap_child(saved->heap);
	const bool *chosen = choose_rules(saved, heap);
	struct rdt_map topics = { .heap = heap };
	struct rdt_query *events = NULL;

	if (memchr(chosen, true, saved->rules->rules.count))
		events = rdt_events_open(heap, saved->result->model, NULL, RDT_EVENTS_AS_WRITTEN);
	for (struct rdt_event_row row; events && rdt_events_next(events, &row);) {
		const struct rdt_topic *topic = narrowed(saved, &topics, chosen, row.name);

		if (row.scope_id > saved->first_scope && topic && topic->clauses.count)
			play(saved, engine, topic, &row);
	}
	for (size_t i = saved->first_scope; i < saved->scopes->count; i++)
		if (saved->scopes->at[i]->heap)
			rdt_sequencer_end(rdt_engine_sequencer(engine), saved->scopes->at[i],
			                  false);
	rdt_heap_free(heap);
}
