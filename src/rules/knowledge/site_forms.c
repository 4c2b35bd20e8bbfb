#include "rules/knowledge/site_forms.h"

#include "rules/match/regex.h"
#include "rules/rule.h"
#include "util/cursor.h"

struct form {
	const char *pattern;
	struct rdt_regex *regex; /* NULL until a line needs it */
	struct rdt_names macros;
};

struct rdt_site_forms {
	struct rdt_heap *heap;
	const struct rdt_ruleset *rules;
	struct rdt_regex_runner *runner; /* NULL until a line needs it */
	RDT_VEC(struct form) all;
	struct rdt_names events;
};

struct rdt_site_forms *rdt_site_forms_new(struct rdt_heap *heap, const struct rdt_ruleset *rules)
{
	struct rdt_site_forms *forms = RDT_NEW(heap, struct rdt_site_forms);

	*forms = (struct rdt_site_forms){ .heap = heap, .rules = rules };
	/* The user's files come last, and their forms are tried first. */
	for (size_t i = rules->files.count; i--;) {
		const struct rdt_node *section = rdt_node_get(rules->files.at[i].root, "sites");

		rdt_node_add_names(heap, rdt_node_get(section, "events"), &forms->events);
		rdt_node_each(entry, rdt_node_get(section, "forms"))
			rdt_vec_push(heap, &forms->all,
			             (struct form){ rdt_key_text(heap, entry, "match", ""), NULL,
			                            rdt_key_names(heap, entry, "macros") });
	}
	return forms;
}

static const char *group_text(struct rdt_heap *heap, const struct rdt_fields *groups,
                              const char *name)
{
	struct rdt_str text = rdt_fields_get(groups, name).text;

	return text.len ? rdt_strdup(heap, text) : NULL;
}

static bool match_site(struct rdt_heap *heap, struct rdt_regex *regex, struct rdt_str message,
                       struct rdt_site *site)
{
	struct rdt_fields groups = { 0 };
	int64_t number = 0;

	if (rdt_regex_match(regex, message, heap, &groups) != RDT_REGEX_MATCH)
		return false;
	struct rdt_str line = rdt_fields_get(&groups, "line").text;

	if (line.len > RDT_MAX_DIGITS || !rdt_str_to_int(line, 10, &number) || number < 0)
		number = 0;
	*site = (struct rdt_site){ .file = group_text(heap, &groups, "file"),
		                   .line = (uint32_t)number,
		                   .function = group_text(heap, &groups, "function"),
		                   .basis = RDT_SITE_FROM_LOG };
	return site->file || site->function;
}

bool rdt_site_forms_match(struct rdt_site_forms *forms, struct rdt_str message,
                          struct rdt_named_site *named)
{
	if (!forms->runner)
		forms->runner = rdt_regex_runner_new(forms->heap);
	rdt_vec_each(form, &forms->all) {
		if (!form->regex)
			form->regex = rdt_regex_compile(forms->runner, form->pattern);
		if (!match_site(forms->heap, form->regex, message, &named->site))
			continue;
		named->macros = form->macros;
		return true;
	}
	return false;
}

enum rdt_site_search rdt_site_forms_search(const struct rdt_site_forms *forms, const char *rule_id)
{
	const struct rdt_rule_info *info = rdt_ruleset_find(forms->rules, rule_id);

	if (!info || rdt_rule_of(info)->sql)
		return RDT_SEARCH_NOWHERE;
	if (rdt_node_get(info->node, "stack"))
		return RDT_SEARCH_LINE;
	rdt_node_each(event, rdt_node_get(info->node, "event")) {
		const char *name = rdt_node_text(forms->heap, event);
		const struct rdt_topic *topic =
			rdt_map_get(&forms->rules->topics, rdt_str_of(name));

		if (!strcmp(name, "stack"))
			return RDT_SEARCH_LINE;
		if (!topic || (topic->derived && !rdt_names_have(&forms->events, name)))
			return RDT_SEARCH_NOWHERE;
	}
	return RDT_SEARCH_LINE_AND_TREES;
}

static void check_form(struct rdt_heap *heap, const struct rdt_node *entry)
{
	static const char *const keys[] = { "match", "macros", "examples", NULL };
	struct rdt_site site;

	rdt_node_check_keys(heap, entry, keys);
	const struct rdt_node *match = rdt_node_need(heap, entry, "match");
	struct rdt_names groups = rdt_regex_groups(heap, match, rdt_node_text(heap, match));
	size_t places =
		(size_t)rdt_names_have(&groups, "file") + rdt_names_have(&groups, "function");

	if (!places || groups.count != places + rdt_names_have(&groups, "line"))
		rdt_node_fail(heap, match,
		              "capture 'file' or 'function' or both, and besides them only 'line'");
	(void)rdt_key_names(heap, entry, "macros");
	struct rdt_regex *regex = rdt_regex_compile(rdt_regex_runner_new(heap), match->text);

	rdt_node_each(example, rdt_node_get(entry, "examples"))
		if (!match_site(heap, regex, rdt_str_of(rdt_node_text(heap, example)), &site))
			rdt_node_fail(heap, example, "its form does not match this example");
}

void rdt_check_site_forms(struct rdt_heap *heap, const struct rdt_node *section)
{
	static const char *const keys[] = { "events", "forms", NULL };

	if (!section)
		return;
	struct rdt_heap *scratch = rdt_heap_child(heap);

	rdt_node_check_keys(scratch, section, keys);
	(void)rdt_key_names(scratch, section, "events");
	rdt_node_each(entry, rdt_node_get(section, "forms"))
		check_form(scratch, entry);
	rdt_heap_free(scratch);
}
