/* Builds a set of rules from its files, each section after those that it may refer to. */
#include "rules/knowledge/fixes.h"
#include "rules/knowledge/redaction.h"
#include "rules/knowledge/site_forms.h"
#include "rules/load/load.h"

void rdt_load_warn(struct rdt_ruleset *rules, const struct rdt_node *node, const char *what)
{
	rdt_vec_push(rules->heap, &rules->warnings,
	             rdt_format(rules->heap, "%s:%u:%u: %s", node->file, node->line, node->column,
	                        what));
}

static void start(struct rdt_ruleset *rules)
{
	rules->codes = rdt_codes_new(rules->heap);
	rules->patterns = rdt_patterns_new(rules->heap);
	rules->macros.heap = rules->heap;
	rules->kinds.heap = rules->heap;
	rules->shared_advice.heap = rules->heap;
	rules->topics.heap = rules->heap;
	for (size_t i = 0; rdt_trackers[i]; i++) {
		rules->knowledge[i] = rdt_alloc(rules->heap, rdt_trackers[i]->knowledge_bytes);
		for (const char *const *name = rdt_trackers[i]->emits; *name; name++)
			rdt_load_topic(rules, *name)->derived = true;
	}
}

static void load_fields(struct rdt_ruleset *rules, const struct rdt_node *section)
{
	static const char *const keys[] = { "integers", "same", "prefer_same", "names", NULL };
	struct rdt_field_knowledge *fields = &rules->fields;

	rdt_node_check_keys(rules->heap, section, keys);
	rdt_node_add_names(rules->heap, rdt_node_get(section, "integers"), &fields->integers);
	rdt_node_add_names(rules->heap, rdt_node_get(section, "same"), &fields->same);
	rdt_node_add_names(rules->heap, rdt_node_get(section, "prefer_same"), &fields->prefer_same);
	rdt_node_add_names(rules->heap, rdt_node_get(section, "names"), &fields->names);
	rdt_vec_each(name, &fields->integers)
		fields->integer_bits |= rdt_name_bit(*name);
}

static void load_knowledge(struct rdt_ruleset *rules, const struct rdt_node *root)
{
	const struct rdt_node *macros = rdt_node_get(root, "define");

	for (size_t i = 0; i < rdt_node_pairs(rules->heap, macros); i++) {
		const struct rdt_node *name = rdt_node_key(macros, i);
		const struct rdt_node *known = rdt_map_get(&rules->macros, rdt_str_of(name->text));
		const char *text = rdt_node_text(rules->heap, rdt_node_value(macros, i));

		/* Every file sees a piece, so redefining it would change their rules. */
		if (known && strcmp(known->text, text) != 0)
			rdt_node_fail(rules->heap, name,
			              "'%s' is already defined at %s:%u; rename it", name->text,
			              known->file, known->line);
		rdt_map_put(&rules->macros, rdt_str_of(name->text),
		            (void *)rdt_node_value(macros, i));
	}
	load_fields(rules, rdt_node_get(root, "fields"));
	rdt_codes_load(rules->codes, rdt_node_get(root, "codes"));
	for (size_t i = 0; rdt_trackers[i]; i++) {
		const struct rdt_node *section = rdt_node_get(root, rdt_trackers[i]->section);

		if (section)
			rdt_trackers[i]->load_section(rules->heap, rules->knowledge[i], section);
	}
}

const struct rdt_node *rdt_list_section(const struct rdt_node *root, const char *key)
{
	const struct rdt_node *list = rdt_node_get(root, key);

	return list && list->type == RDT_NODE_SCALAR && !list->text[0] ? NULL : list;
}

static void add_warnings(struct rdt_ruleset *rules)
{
	rdt_vec_each(wording, &rules->by_regex)
		if (*wording && !rdt_patterns_prefiltered(rules->patterns, (*wording)->first.id))
			rdt_load_warn(rules, (*wording)->first.node,
			              "this pattern slows every line; give it literal text of "
			              "seven bytes or more");
	rdt_vec_each(rule, &rules->rules)
		rdt_check_links(rules, (*rule)->info.node);
	rdt_vec_each(advice, &rules->advice)
		rdt_check_links(rules, (*advice)->node);
	rdt_vec_each(file, &rules->files) {
		const struct rdt_node *kinds = rdt_node_get(file->root, "kinds");

		for (size_t i = 0; i < rdt_node_pairs(rules->heap, kinds); i++)
			rdt_check_links(rules, rdt_node_value(kinds, i));
	}
}

/* The sections that nothing else in a rule file refers to. */
static void load_last_sections(struct rdt_ruleset *rules, const struct rdt_rule_file *file)
{
	struct rdt_heap *heap = rules->heap;
	const struct rdt_node *root = file->root;

	rdt_load_fleet(rules, rdt_node_get(root, "fleet"));
	rdt_load_jobs(rules, rdt_node_get(root, "jobs"), file->thorough);
	rdt_load_display(heap, &rules->display, rdt_node_get(root, "display"));
	rdt_load_given(heap, &rules->given, rdt_node_get(root, "given"));
	rdt_load_printing(heap, &rules->printing, rdt_node_get(root, "printing"));
	rdt_load_doctor(heap, &rules->machine, rdt_node_get(root, "doctor"), file->builtin);
	rdt_node_each(entry, rdt_node_get(root, "results"))
		rdt_vec_push(heap, &rules->harnesses, rdt_load_harness(heap, entry));
	if (!file->thorough)
		return;
	/* These are otherwise read only when they are needed. */
	rdt_load_unused_advice(rules, file);
	rdt_check_redaction(heap, rdt_node_get(root, "redaction"));
	rdt_check_site_forms(heap, rdt_node_get(root, "sites"));
	rdt_check_fixes(heap, rdt_node_get(root, "fixes"));
}

void rdt_ruleset_seal(struct rdt_ruleset *rules, bool thorough)
{
	start(rules);
	rdt_vec_each(file, &rules->files) {
		file->thorough = thorough || !file->builtin;
		load_knowledge(rules, file->root);
		rdt_expand_state_machines(rules, file);
	}
	rdt_vec_each(file, &rules->files) {
		rdt_load_kinds(rules, rdt_node_get(file->root, "kinds"));
		rdt_load_protocols(rules, rdt_node_get(file->root, "protocols"));
		rdt_load_events(rules, file);
	}
	rdt_vec_each(file, &rules->files) {
		rdt_check_state_machines(rules, file->root);
		rdt_load_shared_advice(rules, file);
	}
	rdt_load_rules(rules, thorough);
	rdt_vec_each(file, &rules->files)
		load_last_sections(rules, file);
	rdt_load_lines(rules);
	rdt_patterns_seal(rules->patterns);
	if (thorough)
		add_warnings(rules);
}
