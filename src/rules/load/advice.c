/* Loads advice: the entries of a rule, and the named lists that rules share. */
#include "rules/load/load.h"
#include "util/clock.h"

#define MAX_NESTING 8
#define MAX_PER_RULE 4096

const char *const rdt_advised_keys[RDT_ADVISED_KEYS] = { "explanation", "next", "points_to",
	                                                 "severity" };

struct shared_list {
	const struct rdt_node *name, *entries;
	bool thorough, loaded;
	struct rdt_advice_list list;
};

void rdt_check_points_to(struct rdt_heap *heap, const struct rdt_node *node)
{
	static const char *const places[] = { "host",          "peer",        "fabric", "adapter",
		                              "configuration", "application", "kernel", NULL };

	if (node && !strchr(rdt_node_text(heap, node), '{'))
		rdt_node_choice(heap, node, places, 0);
}

static void load_near_source(struct rdt_loader *loader, const struct rdt_node *node,
                             const char *owner, struct rdt_near *near)
{
	struct rdt_heap *heap = loader->heap;
	bool has_events = rdt_node_get(node, "event") || rdt_node_get(node, "match");

	near->rules = rdt_key_names(heap, node, "rules");
	if (has_events == (near->rules.count > 0))
		rdt_node_fail(heap, node, "give 'near' either 'rules', or 'event' or 'match'");
	if (!has_events && (rdt_node_get(node, "fields") || rdt_node_get(node, "types")))
		rdt_node_fail(heap, node, "with 'rules', 'near' takes no 'fields' or 'types'");
	loader->any_field = !has_events;
	rdt_load_clause_events(loader, node, &near->clause, rdt_format(heap, "%s/near", owner));
}

static const struct rdt_near *load_near(const struct rdt_loader *loader,
                                        const struct rdt_advice *advice, const char *owner)
{
	static const char *const keys[] = { RDT_PATTERN_KEYS, "event", "rules", "same",
		                            "within",         "lines", "side",  NULL };
	static const char *const sides[] = { "before", "after", NULL };
	const struct rdt_node *node = rdt_node_get(advice->node, "near");
	struct rdt_heap *heap = loader->heap;

	if (!node)
		return NULL;
	struct rdt_loader own = rdt_loader_of(loader->rules, advice->node, loader->thorough);
	struct rdt_near *near = RDT_NEW(heap, struct rdt_near);

	rdt_node_check_keys(heap, node, keys);
	near->clause = (struct rdt_clause){ .role = RDT_NEAR, .place = advice->index };
	load_near_source(&own, node, owner, near);
	int side = rdt_node_choice(heap, rdt_node_get(node, "side"), sides, -1);
	int64_t lines = rdt_node_int(heap, rdt_node_get(node, "lines"), 0);

	if (rdt_node_get(node, "lines") && lines < 1)
		rdt_node_fail(heap, rdt_node_get(node, "lines"), "'lines' is at least 1");
	near->lines = (uint64_t)lines;
	near->before = side != 1;
	near->after = side != 0;
	near->clause.steps = rdt_load_field_steps(&own, node);
	near->clause.same = rdt_key_names(heap, node, "same");
	near->clause.within_us = rdt_key_duration_us(heap, node, "within", RDT_MINUTE_US);
	return near;
}

static void check_entry(const struct rdt_loader *loader, const struct rdt_node *node)
{
	static const char *const keys[] = { "when",      "near",     "explanation", "next",
		                            "points_to", "severity", NULL };
	struct rdt_heap *heap = loader->heap;
	struct rdt_expr_site site = rdt_load_site(loader);

	site.advice = true;
	rdt_node_check_keys(heap, node, keys);
	(void)rdt_expr_parse(&site, rdt_node_get(node, "when"));
	(void)rdt_template_parse(&site, rdt_node_get(node, "explanation"));
	(void)rdt_template_parse(&site, rdt_node_get(node, "points_to"));
	rdt_node_each(step, rdt_node_get(node, "next"))
		(void)rdt_template_parse(&site, step);
	rdt_check_points_to(heap, rdt_node_get(node, "points_to"));
	rdt_node_choice(heap, rdt_node_get(node, "severity"), rdt_severity_names, 0);
}

static void load_entries(const struct rdt_loader *loader, const struct rdt_node *entries,
                         const char *owner, unsigned depth, struct rdt_advice_list *list);

static const struct rdt_advice_list *shared_list(struct rdt_ruleset *rules,
                                                 const struct rdt_node *name, unsigned depth)
{
	struct shared_list *shared = rdt_map_get(&rules->shared_advice, rdt_str_of(name->text));

	if (!shared)
		rdt_node_fail(rules->heap, name,
		              "there is no advice '%s'; add it to a file's 'advice' section",
		              name->text);
	if (shared->loaded)
		return &shared->list;
	if (depth == MAX_NESTING)
		rdt_node_fail(rules->heap, name,
		              "lists of advice name each other in a circle, or over %d deep",
		              MAX_NESTING);
	struct rdt_loader loader = rdt_loader_of(rules, NULL, shared->thorough);

	/* The rules that use it have different fields. */
	loader.any_field = true;
	load_entries(&loader, shared->entries, name->text, depth + 1, &shared->list);
	shared->loaded = true;
	return &shared->list;
}

static void load_entries(const struct rdt_loader *loader, const struct rdt_node *entries,
                         const char *owner, unsigned depth, struct rdt_advice_list *list)
{
	struct rdt_ruleset *rules = loader->rules;

	rdt_node_each(node, entries) {
		if (list->count > MAX_PER_RULE)
			rdt_node_fail(rules->heap, node,
			              "a rule may have %d entries of advice at most", MAX_PER_RULE);
		if (node->type == RDT_NODE_SCALAR) {
			const struct rdt_advice_list *named = shared_list(rules, node, depth);

			rdt_vec_each(advice, named)
				rdt_vec_push(rules->heap, list, *advice);
			continue;
		}
		struct rdt_advice *advice = RDT_NEW(rules->heap, struct rdt_advice);

		if (loader->thorough)
			check_entry(loader, node);
		advice->node = node;
		advice->index = (uint32_t)rules->advice.count;
		rdt_vec_push(rules->heap, &rules->advice, advice);
		rdt_vec_push(rules->heap, list, advice);
		advice->near = load_near(loader, advice, owner);
	}
}

void rdt_load_shared_advice(struct rdt_ruleset *rules, const struct rdt_rule_file *file)
{
	const struct rdt_node *section = rdt_node_get(file->root, "advice");

	for (size_t i = 0; i < rdt_node_pairs(rules->heap, section); i++) {
		const struct rdt_node *name = rdt_node_key(section, i);
		struct shared_list *shared =
			rdt_map_get(&rules->shared_advice, rdt_str_of(name->text));

		if (shared)
			rdt_node_fail(rules->heap, name,
			              "'%s' is already defined at %s:%u; rename it", name->text,
			              shared->name->file, shared->name->line);
		shared = RDT_NEW(rules->heap, struct shared_list);
		*shared = (struct shared_list){ .name = name,
			                        .entries = rdt_node_value(section, i),
			                        .thorough = file->thorough };
		rdt_map_put(&rules->shared_advice, rdt_str_of(name->text), shared);
	}
}

void rdt_load_unused_advice(struct rdt_ruleset *rules, const struct rdt_rule_file *file)
{
	const struct rdt_node *section = rdt_node_get(file->root, "advice");

	for (size_t i = 0; i < rdt_node_pairs(rules->heap, section); i++)
		(void)shared_list(rules, rdt_node_key(section, i), 0);
}

void rdt_load_advice(struct rdt_loader *loader, struct rdt_rule *rule)
{
	load_entries(loader, rdt_node_get(rule->info.node, "advice"), rule->info.id, 0,
	             &rule->advice);
	if (!rdt_rule_is_generic(rule))
		return;
	rdt_vec_each(advice, &rule->advice) {
		const struct rdt_node *severity =
			rdt_advice_key(rule, *advice, RDT_ADVISED_SEVERITY);

		if (rdt_node_choice(loader->heap, severity, rdt_severity_names, 0) > RDT_WARNING)
			rdt_node_fail(loader->heap, severity,
			              "a generic.* rule is never above 'warning'");
	}
}
