/* Loads patterns, and the events that they make. */
#include "rules/load/builtin.h"
#include "rules/load/load.h"
#include "rules/load/macros.h"
#include "rules/run/errno_names.h"

/* What the wordings of one `match` have in common. */
struct wording_site {
	const struct rdt_message *message;
	const struct rdt_node *then, *types, *fields;
	int during; /* a tracker's index, or -1 */
};

struct rdt_expr_site rdt_load_site(const struct rdt_loader *loader)
{
	return (struct rdt_expr_site){
		.heap = loader->heap,
		.codes = loader->rules->codes,
		.fields = loader->thorough && !loader->any_field ? &loader->fields : NULL,
	};
}

void rdt_load_field(struct rdt_loader *loader, const char *name)
{
	if (!loader->thorough)
		return;
	rdt_vec_each(field, &loader->fields)
		if (!strcmp(*field, name))
			return;
	rdt_vec_push(loader->heap, &loader->fields, name);
}

struct rdt_formulas rdt_load_formulas(struct rdt_loader *loader, const struct rdt_node *map)
{
	struct rdt_expr_site site = rdt_load_site(loader);
	struct rdt_formulas formulas = { 0 };

	for (size_t i = 0; i < rdt_node_pairs(loader->heap, map); i++) {
		struct rdt_formula formula = { rdt_node_key(map, i)->text,
			                       rdt_template_parse(&site, rdt_node_value(map, i)) };

		rdt_vec_push(loader->heap, &formulas, formula);
		rdt_load_field(loader, formula.field);
	}
	return formulas;
}

static void load_types(struct rdt_heap *heap, const struct rdt_node *map,
                       struct rdt_field_steps *field_steps)
{
	static const char *const names[] = { "string", "int", "hex", "hex64", NULL };

	for (size_t i = 0; i < rdt_node_pairs(heap, map); i++) {
		int type = rdt_node_choice(heap, rdt_node_value(map, i), names, 0);

		rdt_vec_push(heap, &field_steps->types,
		             (struct rdt_typing){ rdt_node_key(map, i)->text,
		                                  (enum rdt_field_type)type });
	}
}

struct rdt_field_steps rdt_load_field_steps(struct rdt_loader *loader, const struct rdt_node *entry)
{
	struct rdt_expr_site site = rdt_load_site(loader);
	struct rdt_field_steps field_steps = { 0 };

	load_types(loader->heap, rdt_node_get(entry, "types"), &field_steps);
	field_steps.formulas = rdt_load_formulas(loader, rdt_node_get(entry, "fields"));
	field_steps.when = rdt_expr_parse(&site, rdt_node_get(entry, "when"));
	return field_steps;
}

static void check_regex(struct rdt_loader *loader, const struct rdt_pattern *regex)
{
	struct rdt_names groups = { 0 };
	const char *fault = rdt_regex_check(loader->heap, regex->text, &groups);

	if (fault)
		rdt_node_fail(loader->heap, regex->node, "bad pattern: %s", fault);
	rdt_vec_each(group, &groups)
		rdt_load_field(loader, *group);
}

/* `begins` is the wording that the regex begins, if it is to be searched for. */
static struct rdt_pattern load_regex(struct rdt_loader *loader, const struct rdt_node *node,
                                     const struct rdt_wording *begins)
{
	struct rdt_ruleset *rules = loader->rules;
	struct rdt_pattern regex = { .text = rdt_macros_expand(loader->heap, &rules->macros, node),
		                     .node = node,
		                     .entry = loader->entry };
	struct rdt_literals literals;
	struct rdt_str start;

	if (loader->thorough)
		check_regex(loader, &regex);
	if (rdt_builtin_literals(regex.text, &start, &literals))
		regex.id = rdt_patterns_add_known(rules->patterns, regex.text, begins != NULL,
		                                  start, &literals);
	else
		regex.id = rdt_patterns_add(rules->patterns, regex.text, begins != NULL);
	rdt_vec_push(loader->heap, &rules->regexes, regex);
	rdt_vec_push(loader->heap, &rules->by_regex, begins);
	return regex;
}

static void load_wording(struct rdt_loader *loader, const struct rdt_node *node,
                         const struct wording_site *site)
{
	struct rdt_heap *heap = loader->heap;
	struct rdt_wording *wording = RDT_NEW(heap, struct rdt_wording);

	wording->message = site->message;
	wording->first = load_regex(loader, node, site->during < 0 ? wording : NULL);
	for (size_t i = 0; i < rdt_node_count(site->then); i++)
		rdt_vec_push(heap, &wording->then,
		             load_regex(loader, rdt_node_item(site->then, i), NULL));
	rdt_errno_fields_find(loader->rules, wording->first.text, wording);
	rdt_vec_each(regex, &wording->then)
		rdt_errno_fields_find(loader->rules, regex->text, wording);
	load_types(heap, site->types, &wording->field_steps);
	wording->field_steps.formulas = rdt_load_formulas(loader, site->fields);
	rdt_vec_push(heap, &site->message->topic->wordings, wording);
	if (site->during >= 0)
		rdt_vec_push(heap, &loader->rules->during[site->during], wording);
}

static void load_wordings(struct rdt_loader *loader, const struct rdt_node *entry,
                          const struct rdt_message *message, int during)
{
	static const char *const keys[] = { "match", "fields", "then", NULL };
	const struct rdt_node *items = rdt_node_need(loader->heap, entry, "match");

	if (!rdt_node_count(items))
		rdt_node_fail(loader->heap, items, "'match' needs a pattern");
	for (size_t i = 0; i < rdt_node_count(items); i++) {
		const struct rdt_node *match = rdt_node_item(items, i);
		struct wording_site site = { message, rdt_node_get(entry, "then"),
			                     rdt_node_get(entry, "types"), NULL, during };

		if (match->type == RDT_NODE_MAP) {
			rdt_node_check_keys(loader->heap, match, keys);
			site.fields = rdt_node_get(match, "fields");
			if (rdt_node_get(match, "then"))
				site.then = rdt_node_get(match, "then");
			match = rdt_node_need(loader->heap, match, "match");
		}
		for (size_t j = 0; j < rdt_node_count(match); j++)
			load_wording(loader, rdt_node_item(match, j), &site);
	}
}

void rdt_load_wordings(struct rdt_loader *loader, const struct rdt_node *entry,
                       const struct rdt_message *message)
{
	load_wordings(loader, entry, message, -1);
}

struct rdt_topic *rdt_load_topic(struct rdt_ruleset *rules, const char *name)
{
	struct rdt_topic *topic = rdt_map_get(&rules->topics, rdt_str_of(name));

	if (!topic) {
		topic = RDT_NEW(rules->heap, struct rdt_topic);
		topic->name = name;
		rdt_map_put(&rules->topics, rdt_str_of(name), topic);
	}
	return topic;
}

void rdt_load_topic_fields(struct rdt_loader *loader, const struct rdt_topic *topic)
{
	loader->any_field |= topic->derived;
	if (!loader->thorough)
		return;
	rdt_vec_each(each, &topic->wordings) {
		const struct rdt_wording *wording = *each;

		check_regex(loader, &wording->first);
		rdt_vec_each(regex, &wording->then)
			check_regex(loader, regex);
		rdt_vec_each(formula, &wording->field_steps.formulas)
			rdt_load_field(loader, formula->field);
		rdt_vec_each(formula, &wording->message->field_steps.formulas)
			rdt_load_field(loader, formula->field);
	}
}

struct rdt_topic *rdt_load_match(struct rdt_loader *loader, const struct rdt_node *entry,
                                 const char *name, bool generic)
{
	struct rdt_message *message = RDT_NEW(loader->heap, struct rdt_message);

	message->topic = RDT_NEW(loader->heap, struct rdt_topic);
	message->topic->name = name;
	message->mark = RDT_MARK_NONE;
	message->generic = generic;
	load_wordings(loader, entry, message, -1);
	return message->topic;
}

void rdt_load_event(struct rdt_loader *loader, const struct rdt_node *entry)
{
	static const char *const marks[] = { "run", "kernel", "device", "test", "test-end", NULL };
	static const char *const own_keys[] = { "name",     "marks",          "during",
		                                "examples", RDT_PATTERN_KEYS, NULL };
	const char *keys[RDT_MAX_TRACKERS + RDT_COUNT(own_keys)],
		*roles[RDT_MAX_TRACKERS + 1] = { 0 };
	size_t count = 0;
	struct rdt_heap *heap = loader->heap;
	struct rdt_message *message = RDT_NEW(heap, struct rdt_message);

	for (; rdt_trackers[count]; count++)
		keys[count] = roles[count] = rdt_trackers[count]->role;
	memcpy((void *)(keys + count), (const void *)own_keys, sizeof(own_keys));
	loader->entry = entry;
	rdt_node_check_keys(heap, entry, keys);
	message->topic = rdt_load_topic(loader->rules,
	                                rdt_node_text(heap, rdt_node_need(heap, entry, "name")));
	message->mark = (enum rdt_mark)rdt_node_choice(heap, rdt_node_get(entry, "marks"), marks,
	                                               RDT_MARK_NONE);
	for (size_t i = 0; rdt_trackers[i]; i++) {
		const struct rdt_node *role = rdt_node_get(entry, roles[i]);

		if (role)
			message->roles[i] =
				rdt_trackers[i]->load_role(loader->rules->knowledge[i], role);
	}
	load_wordings(loader, entry, message,
	              rdt_node_choice(heap, rdt_node_get(entry, "during"), roles, -1));
	message->field_steps = rdt_load_field_steps(loader, entry);
}
