/* Loads patterns, and the events that they make. */
#include "rules/load/builtin.h"
#include "rules/load/load.h"
#include "rules/load/macros.h"

/* What the wordings of one `match` have in common. */
struct wording_keys {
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
	if (loader->thorough && !rdt_names_have(&loader->fields, name))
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

/* From a `types` and a `fields` key, either of which may be NULL. */
static struct rdt_field_steps load_steps(struct rdt_loader *loader, const struct rdt_node *types,
                                         const struct rdt_node *fields)
{
	static const char *const names[] = { "string", "int", "hex", "hex64", NULL };
	struct rdt_field_steps steps = { .defaults = &loader->rules->fields };

	for (size_t i = 0; i < rdt_node_pairs(loader->heap, types); i++) {
		int type = rdt_node_choice(loader->heap, rdt_node_value(types, i), names, 0);

		rdt_vec_push(loader->heap, &steps.types,
		             (struct rdt_typing){ rdt_node_key(types, i)->text,
		                                  (enum rdt_field_type)type });
	}
	steps.formulas = rdt_load_formulas(loader, fields);
	return steps;
}

struct rdt_field_steps rdt_load_field_steps(struct rdt_loader *loader, const struct rdt_node *entry)
{
	struct rdt_expr_site site = rdt_load_site(loader);
	struct rdt_field_steps steps =
		load_steps(loader, rdt_node_get(entry, "types"), rdt_node_get(entry, "fields"));

	steps.when = rdt_expr_parse(&site, rdt_node_get(entry, "when"));
	return steps;
}

static void check_regex(struct rdt_loader *loader, const struct rdt_pattern *regex)
{
	struct rdt_names groups = rdt_regex_groups(loader->heap, regex->node, regex->text);

	rdt_vec_each(group, &groups)
		rdt_load_field(loader, *group);
}

/* `begins` is the wording that the regex begins, if it is to be searched for. */
static struct rdt_pattern load_regex(struct rdt_loader *loader, const struct rdt_node *node,
                                     const struct rdt_wording *begins)
{
	struct rdt_ruleset *rules = loader->rules;
	struct rdt_known_pattern known;
	bool is_known = rdt_builtin_pattern(node->text, &known);
	struct rdt_pattern regex = { .text = is_known ? known.regex
		                                      : rdt_macros_expand(loader->heap,
		                                                          &rules->macros, node),
		                     .node = node,
		                     .entry = loader->entry };

	if (loader->thorough)
		check_regex(loader, &regex);
	regex.id = is_known ? rdt_patterns_add_known(rules->patterns, &known, begins != NULL)
	                    : rdt_patterns_add(rules->patterns, regex.text, begins != NULL);
	rdt_vec_push(loader->heap, &rules->regexes, regex);
	rdt_vec_push(loader->heap, &rules->by_regex, begins);
	return regex;
}

/* NULL if there is no list. */
static const struct rdt_only_on *load_only_on(struct rdt_loader *loader)
{
	if (!rdt_node_count(loader->entry))
		return NULL;
	struct rdt_only_on *only_on = RDT_NEW(loader->heap, struct rdt_only_on);

	rdt_node_each(node, loader->entry)
		rdt_vec_push(loader->heap, only_on, load_regex(loader, node, NULL));
	return only_on;
}

/* The name of the last group that opens before `end`. Empty if there is none. */
static struct rdt_str group_before(const char *pattern, const char *end)
{
	while (end-- > pattern)
		if (!strncmp(end, "(?<", 3) && rdt_is_word(end[3]))
			return (struct rdt_str){ end + 3, strcspn(end + 3, ">") };
	return RDT_STR("");
}

/* Notes which groups of an expanded pattern hold {{errname}}. */
static void find_errno_fields(const struct rdt_ruleset *rules, const char *pattern,
                              struct rdt_wording *wording)
{
	const struct rdt_node *piece = rdt_map_get(&rules->macros, RDT_STR("errname"));

	if (!piece || !*piece->text)
		return;
	for (const char *at = pattern; (at = strstr(at, piece->text)); at++) {
		struct rdt_str name = group_before(pattern, at);

		if (name.len)
			rdt_vec_push(rules->heap, &wording->errno_fields,
			             rdt_strdup(rules->heap, name));
	}
}

static void load_wording(struct rdt_loader *loader, const struct rdt_node *node,
                         const struct wording_keys *common)
{
	struct rdt_heap *heap = loader->heap;
	struct rdt_wording *wording = RDT_NEW(heap, struct rdt_wording);

	wording->message = common->message;
	wording->first = load_regex(loader, node, common->during < 0 ? wording : NULL);
	rdt_node_each(then, common->then)
		rdt_vec_push(heap, &wording->then, load_regex(loader, then, NULL));
	find_errno_fields(loader->rules, wording->first.text, wording);
	rdt_vec_each(regex, &wording->then)
		find_errno_fields(loader->rules, regex->text, wording);
	wording->steps = load_steps(loader, common->types, common->fields);
	rdt_vec_push(heap, &common->message->topic->wordings, wording);
	if (common->during >= 0)
		rdt_vec_push(heap, &loader->rules->during[common->during], wording);
}

static void load_wordings(struct rdt_loader *loader, const struct rdt_node *entry,
                          const struct rdt_message *message, int during)
{
	static const char *const keys[] = { "match", "fields", "then", NULL };
	const struct rdt_node *items = rdt_node_need(loader->heap, entry, "match");

	if (!rdt_node_count(items))
		rdt_node_fail(loader->heap, items, "'match' needs a pattern");
	rdt_node_each(match, items) {
		struct wording_keys common = { message, rdt_node_get(entry, "then"),
			                       rdt_node_get(entry, "types"), NULL, during };

		if (match->type == RDT_NODE_MAP) {
			rdt_node_check_keys(loader->heap, match, keys);
			common.fields = rdt_node_get(match, "fields");
			if (rdt_node_get(match, "then"))
				common.then = rdt_node_get(match, "then");
			match = rdt_node_need(loader->heap, match, "match");
		}
		rdt_node_each(pattern, match)
			load_wording(loader, pattern, &common);
	}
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
		rdt_vec_each(formula, &wording->steps.formulas)
			rdt_load_field(loader, formula->field);
		rdt_vec_each(formula, &wording->message->steps.formulas)
			rdt_load_field(loader, formula->field);
	}
}

struct rdt_topic *rdt_load_named_topic(struct rdt_loader *loader, const struct rdt_node *node)
{
	const char *name = rdt_node_text(loader->heap, node);
	struct rdt_topic *topic = rdt_map_get(&loader->rules->topics, rdt_str_of(name));

	if (!topic)
		rdt_node_fail(loader->heap, node, "there is no event '%s'; add it under 'events'",
		              name);
	rdt_load_topic_fields(loader, topic);
	return topic;
}

struct rdt_message *rdt_load_match(struct rdt_loader *loader, const struct rdt_node *entry,
                                   const char *name, bool generic)
{
	struct rdt_message *message = RDT_NEW(loader->heap, struct rdt_message);

	message->topic = RDT_NEW(loader->heap, struct rdt_topic);
	message->topic->name = name;
	message->mark = RDT_MARK_NONE;
	message->generic = generic;
	load_wordings(loader, entry, message, -1);
	return message;
}

void rdt_load_subscribe(struct rdt_loader *loader, struct rdt_topic *topic,
                        const struct rdt_clause *clause)
{
	if (!clause->rule || clause->rule->info.enabled)
		rdt_vec_push(loader->heap, &topic->clauses, clause);
}

void rdt_load_clause_events(struct rdt_loader *loader, const struct rdt_node *entry,
                            const struct rdt_clause *clause, const char *name)
{
	bool generic = clause->role == RDT_TRIGGER && rdt_rule_is_generic(clause->rule);

	rdt_node_each(event, rdt_node_get(entry, "event"))
		rdt_load_subscribe(loader, rdt_load_named_topic(loader, event), clause);
	if (rdt_node_get(entry, "match"))
		rdt_load_subscribe(loader, rdt_load_match(loader, entry, name, generic)->topic,
		                   clause);
}

static void load_roles(const struct rdt_loader *loader, struct rdt_message *message)
{
	for (size_t i = 0; rdt_trackers[i]; i++) {
		const struct rdt_tracker *tracker = rdt_trackers[i];
		const struct rdt_node *role = rdt_node_get(loader->entry, tracker->role);

		if (!role)
			continue;
		message->roles[i] =
			tracker->load_role(loader->heap, loader->rules->knowledge[i], role);
		if (tracker->only_introduces)
			message->only_introduces |= tracker->only_introduces(message->roles[i]);
		if (tracker->opens_listing)
			message->opens_listing |= tracker->opens_listing(message->roles[i]);
	}
}

static void load_event(struct rdt_loader *loader, const struct rdt_only_on *only_on)
{
	static const char *const marks[] = { "run",      "kernel",  "device",   "test",
		                             "test-end", "machine", "repeated", NULL };
	static const char *const own_keys[] = { "name",     "marks",          "during",
		                                "examples", RDT_PATTERN_KEYS, NULL };
	const char *keys[RDT_MAX_TRACKERS + RDT_COUNT(own_keys)],
		*roles[RDT_MAX_TRACKERS + 1] = { 0 };
	size_t count = 0;
	struct rdt_heap *heap = loader->heap;
	const struct rdt_node *entry = loader->entry;
	struct rdt_message *message = RDT_NEW(heap, struct rdt_message);

	for (; rdt_trackers[count]; count++)
		keys[count] = roles[count] = rdt_trackers[count]->role;
	memcpy((void *)(keys + count), (const void *)own_keys, sizeof(own_keys));
	rdt_node_check_keys(heap, entry, keys);
	message->only_on = only_on;
	message->topic = rdt_load_topic(loader->rules,
	                                rdt_node_text(heap, rdt_node_need(heap, entry, "name")));
	message->mark = (enum rdt_mark)rdt_node_choice(heap, rdt_node_get(entry, "marks"), marks,
	                                               RDT_MARK_NONE);
	load_roles(loader, message);
	load_wordings(loader, entry, message,
	              rdt_node_choice(heap, rdt_node_get(entry, "during"), roles, -1));
	message->steps = rdt_load_field_steps(loader, entry);
}

void rdt_load_events(struct rdt_ruleset *rules, const struct rdt_rule_file *file)
{
	struct rdt_loader loader =
		rdt_loader_of(rules, rdt_node_get(file->root, "only_on"), file->thorough);
	const struct rdt_only_on *only_on = load_only_on(&loader);

	rdt_node_each(entry, rdt_list_section(file->root, "events")) {
		loader = rdt_loader_of(rules, entry, file->thorough);
		load_event(&loader, only_on);
	}
}
