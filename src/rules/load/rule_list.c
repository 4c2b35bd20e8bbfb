/* Gathers the rules and notes of all files, and applies the user's changes to them. */
#include "rules/load/document.h"
#include "rules/load/load.h"
#include "util/cursor.h"

#include <errno.h>

static const char *load_id(struct rdt_heap *heap, const struct rdt_node *entry)
{
	const struct rdt_node *node = rdt_node_need(heap, entry, "id");
	const char *id = rdt_node_text(heap, node);

	if (!rdt_glob("?*.?*", rdt_str_of(id)) || !rdt_is_all(rdt_str_of(id), rdt_is_name_byte))
		rdt_node_fail(heap, node,
		              "'%s' is not a rule id; write area.what, as in acme.ring-stall", id);
	return id;
}

/* The rule with a user's change applied. A new way of firing replaces the old one. */
static const struct rdt_node *changed(struct rdt_heap *heap, const struct rdt_node *rule,
                                      const struct rdt_node *change)
{
	static const char *const ways[] = { "match", "event", "stack", "sql" };
	static const char *const replaced[] = { "match",    "event",       "stack", "sql",
		                                "if_event", "only_events", NULL };

	for (size_t i = 0; i < RDT_COUNT(ways); i++)
		if (rdt_node_get(change, ways[i]))
			return rdt_document_overlay(heap, change,
			                            rdt_document_without(heap, rule, replaced));
	return rdt_document_overlay(heap, change, rule);
}

/* What a user sets must hold, so the advice that the rule had before may not replace it. */
static unsigned changed_keys(unsigned before, const struct rdt_node *change)
{
	if (rdt_node_get(change, "advice"))
		return 0;
	for (unsigned key = 0; key < RDT_ADVISED_KEYS; key++)
		before |= rdt_node_get(change, rdt_advised_keys[key]) ? 1U << key : 0;
	return before;
}

static void collect(struct rdt_ruleset *rules, struct rdt_map *by_id,
                    const struct rdt_rule_file *file, bool notes)
{
	struct rdt_heap *heap = rules->heap;
	const struct rdt_node *list = rdt_list_section(file->root, notes ? "notes" : "rules");
	const struct rdt_node *defaults = notes ? NULL : rdt_node_get(file->root, "defaults");

	rdt_node_check_keys(heap, defaults, rdt_rule_keys);
	rdt_node_each(entry, list) {
		if (file->thorough)
			rdt_node_check_keys(heap, entry, notes ? rdt_note_keys : rdt_rule_keys);
		const char *id = load_id(heap, entry);
		struct rdt_rule *rule = rdt_map_get(by_id, rdt_str_of(id));

		if (rule && (file->builtin || rule->is_note != notes ||
		             rule->info.node->file == entry->file))
			rdt_node_fail(heap, rdt_node_get(entry, "id"),
			              "the id '%s' is already used at %s:%u; rename one", id,
			              rule->info.node->file, rule->info.node->line);
		if (rule) {
			rule->info.node = changed(heap, rule->info.node, entry);
			rule->info.builtin = false;
			rule->changed_keys = changed_keys(rule->changed_keys, entry);
			continue;
		}
		rule = RDT_NEW(heap, struct rdt_rule);
		rule->info.id = id;
		rule->info.node = rdt_document_overlay(heap, entry, defaults);
		rule->info.builtin = file->builtin;
		rule->is_note = notes;
		rdt_map_put(by_id, rdt_str_of(id), rule);
		rdt_vec_push(heap, &rules->rules, rule);
	}
}

static int notes_last_by_id(const void *left, const void *right)
{
	const struct rdt_rule *a = *(struct rdt_rule *const *)left;
	const struct rdt_rule *b = *(struct rdt_rule *const *)right;

	return a->is_note != b->is_note ? a->is_note - b->is_note : strcmp(a->info.id, b->info.id);
}

struct sql_check {
	struct rdt_heap *heap;
	struct rdt_model *model;
	const char *sql;
	bool has_source, has_line;
};

static void prepare_sql(void *arg)
{
	struct sql_check *check = arg;
	struct rdt_query *query = rdt_query_open(check->heap, check->model, check->sql);

	for (size_t i = 0; i < rdt_query_columns(query); i++) {
		check->has_source |= !strcmp(rdt_query_column_name(query, i), "source_id");
		check->has_line |= !strcmp(rdt_query_column_name(query, i), "line");
	}
	rdt_query_close(query);
}

static void check_sql(struct rdt_heap *heap, const struct rdt_rule *rule)
{
	struct sql_check check = { .heap = rdt_heap_child(heap), .sql = rule->sql };
	const struct rdt_node *node = rdt_node_get(rule->info.node, "sql");

	check.model = rdt_model_new(check.heap);
	int status = rdt_try(heap, prepare_sql, &check);

	rdt_heap_free(check.heap);
	if (status == -ENOMEM)
		rdt_raise_nomem(heap);
	if (status)
		rdt_node_fail(heap, node, "%s", rdt_heap_error(heap));
	if (!check.has_source || !check.has_line)
		rdt_node_fail(heap, node,
		              "select the columns source_id and line, which place the finding");
}

void rdt_load_rules(struct rdt_ruleset *rules, bool thorough)
{
	struct rdt_map by_id = { .heap = rules->heap };

	rdt_vec_each(file, &rules->files) {
		collect(rules, &by_id, file, false);
		collect(rules, &by_id, file, true);
	}
	/* In the order of the files, so that the first mistake is the one reported. */
	rdt_vec_each(each, &rules->rules) {
		struct rdt_loader loader = rdt_loader_of(rules, (*each)->info.node,
		                                         thorough || !(*each)->info.builtin);

		rdt_load_rule(&loader, *each);
		if (loader.thorough && (*each)->sql)
			check_sql(rules->heap, *each);
	}
	rdt_vec_sort(&rules->rules, notes_last_by_id);
	for (uint32_t i = 0; i < rules->rules.count; i++) {
		rules->rules.at[i]->index = i;
		rules->note_count += rules->rules.at[i]->is_note;
	}
}
