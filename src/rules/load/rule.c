/* Loads one rule or note. */
#include "rules/load/load.h"

#define FIRING_KEYS                                                                                \
	"id", "enabled", "tests", RDT_PATTERN_KEYS, "event", "stack", "sql", "count",              \
		"preceded_by", "not_preceded_by", "followed_by", "not_followed_by", "unless",      \
		"after"

enum {
	MAX_TIMES = 100000
};

const char *const rdt_rule_keys[] = {
	FIRING_KEYS,    "severity",   "title",        "subject",  "explanation", "next",
	"identity",     "collect",    "lasted",       "rdma",     "points_to",   "formerly",
	"recovered_by", "gave_up_by", "withdrawn_by", "outcome",  "replaces",    "kind",
	"causes",       "follows",    "joins",        "if_cause", "fold_across", "identity_if_set",
	"quotes",       "advice",     "fallback",     "if_event", "only_events", NULL,
};
const char *const rdt_note_keys[] = { FIRING_KEYS, "text", NULL };

/* By enum rdt_clause_role. */
static const char *const clause_keys[RDT_TRIGGER] = {
	"preceded_by",     "not_preceded_by", "unless",       "followed_by",
	"not_followed_by", "withdrawn_by",    "recovered_by", "gave_up_by",
};

/* Whether `when` names a field that the other steps may change. */
static bool reads_changed_field(const struct rdt_field_steps *steps)
{
	if (!steps->when || !rdt_has_own_fields(steps))
		return false;
	rdt_vec_each(typing, &steps->types)
		if (rdt_expr_reads(steps->when, typing->field))
			return true;
	rdt_vec_each(formula, &steps->formulas)
		if (rdt_expr_reads(steps->when, formula->field))
			return true;
	rdt_vec_each(name, &steps->defaults->integers)
		if (rdt_expr_reads(steps->when, *name))
			return true;
	return false;
}

static struct rdt_clause *load_clause(struct rdt_loader *loader, const struct rdt_rule *rule,
                                      enum rdt_clause_role role, const struct rdt_node *node)
{
	struct rdt_heap *heap = loader->heap;
	struct rdt_clause *clause = RDT_NEW(heap, struct rdt_clause);
	const char *id = rule->info.id;

	clause->rule = rule;
	clause->role = role;
	rdt_load_clause_events(
		loader, node, clause,
		role == RDT_TRIGGER ? id : rdt_format(heap, "%s/%s", id, clause_keys[role]));
	if (rdt_node_get(node, "then") && !rdt_node_get(node, "match"))
		rdt_node_fail(heap, rdt_node_get(node, "then"), "'then' needs a 'match' beside it");
	clause->steps = rdt_load_field_steps(loader, node);
	clause->when_first = !reads_changed_field(&clause->steps);
	clause->within_us = rdt_key_duration_us(heap, node, "within", RDT_NO_DURATION);
	clause->at_end = rdt_key_bool(heap, node, "at_end", false);
	clause->printed_by = rdt_key_names(heap, node, "printed_by");
	return clause;
}

static struct rdt_names load_field_names(struct rdt_loader *loader, const struct rdt_node *list)
{
	struct rdt_names names = rdt_node_names(loader->heap, list);
	struct rdt_expr_site site = rdt_load_site(loader);

	for (size_t i = 0; i < names.count; i++)
		rdt_expr_check_field(&site, rdt_node_item(list, i), names.at[i]);
	return names;
}

static struct rdt_clause *load_side_clause(struct rdt_loader *loader, const struct rdt_rule *rule,
                                           enum rdt_clause_role role, const struct rdt_node *node)
{
	static const char *const keys[] = { RDT_PATTERN_KEYS, "event",      "same", "within",
		                            "at_end",         "printed_by", NULL };
	struct rdt_loader own = rdt_loader_of(loader->rules, loader->entry, loader->thorough);

	rdt_node_check_keys(own.heap, node, keys);
	if (!rdt_node_get(node, "event"))
		rdt_node_need(own.heap, node, "match");
	struct rdt_clause *clause = load_clause(&own, rule, role, node);
	const struct rdt_node *same = rdt_node_get(node, "same");

	if (role == RDT_NOT_FOLLOWED_BY && !clause->at_end)
		rdt_node_need(own.heap, node, "within");
	if (role > RDT_NOT_FOLLOWED_BY) {
		clause->same = rdt_node_names(own.heap, same);
		return clause;
	}
	load_field_names(&own, same);
	clause->same = load_field_names(loader, same);
	if (role == RDT_FOLLOWED_BY) {
		loader->any_field |= own.any_field;
		rdt_vec_each(field, &own.fields)
			rdt_load_field(loader, *field);
	}
	return clause;
}

static void load_side_clauses(struct rdt_loader *loader, struct rdt_rule *rule)
{
	for (enum rdt_clause_role role = 0; role < RDT_TRIGGER; role++) {
		const struct rdt_node *list = rdt_node_get(rule->info.node, clause_keys[role]);

		if (role <= RDT_NOT_FOLLOWED_BY && role != RDT_UNLESS && rdt_node_count(list) > 1)
			rdt_node_fail(loader->heap, list,
			              "'%s' takes one clause; list the patterns under its 'match'",
			              clause_keys[role]);
		if (list && rule->sql)
			rdt_node_fail(loader->heap, list,
			              "an 'sql' rule takes no '%s'; say it in SQL",
			              clause_keys[role]);
		if (list && role == RDT_NOT_FOLLOWED_BY && rule->sequence[RDT_FOLLOWED_BY])
			rdt_node_fail(loader->heap, list,
			              "keep either 'followed_by' or 'not_followed_by'");
		for (size_t i = 0; i < rdt_node_count(list); i++) {
			struct rdt_clause *clause =
				load_side_clause(loader, rule, role, rdt_node_item(list, i));

			clause->place = (uint32_t)i;
			if (role == RDT_UNLESS)
				rdt_vec_push(loader->heap, &rule->unless, clause);
			if (role <= RDT_NOT_FOLLOWED_BY)
				rule->sequence[role] = clause;
			rule->can_end |= role == RDT_RECOVERED_BY || role == RDT_GAVE_UP_BY;
			rule->can_be_withdrawn |= role == RDT_WITHDRAWN_BY;
		}
	}
}

static void load_count(struct rdt_loader *loader, struct rdt_rule *rule,
                       const struct rdt_node *node)
{
	static const char *const keys[] = { "times", "within", "same", NULL };
	struct rdt_heap *heap = loader->heap;

	rdt_node_check_keys(heap, node, keys);
	if (rule->sql)
		rdt_node_fail(heap, node, "an 'sql' rule takes no 'count'; say it in SQL");
	int64_t times = rdt_node_int(heap, rdt_node_need(heap, node, "times"), 0);

	if (times < 1 || times > MAX_TIMES)
		rdt_node_fail(heap, rdt_node_get(node, "times"), "'times' runs from 1 to %d",
		              MAX_TIMES);
	rule->times = (uint32_t)times;
	rule->times_within_us = rdt_key_duration_us(heap, node, "within", RDT_NO_DURATION);
	rule->times_same = load_field_names(loader, rdt_node_get(node, "same"));
}

static void load_if_event(struct rdt_loader *loader, struct rdt_rule *rule,
                          const struct rdt_node *node)
{
	if (!node)
		return;
	struct rdt_topic *topic = rdt_load_named_topic(loader, node);

	if (!rule->sql || topic->derived)
		rdt_node_fail(loader->heap, node,
		              "'if_event' is for an 'sql' rule, and names an entry of 'events'");
	topic->enables_query = topic->is_queried = true;
	rule->if_event = topic;
}

static void load_only_events(struct rdt_loader *loader, struct rdt_rule *rule,
                             const struct rdt_node *node)
{
	if (node && !rule->sql)
		rdt_node_fail(loader->heap, node, "'only_events' is for an 'sql' rule");
	rule->names_its_events = rdt_node_count(node);
	rdt_node_each(name, node)
		rdt_load_named_topic(loader, name)->is_queried = true;
}

static void load_trigger(struct rdt_loader *loader, struct rdt_rule *rule)
{
	static const char *const stack_keys[] = { "kind", "frames", NULL };
	struct rdt_heap *heap = loader->heap;
	const struct rdt_node *node = rule->info.node;
	const struct rdt_node *stack = rdt_node_get(node, "stack");
	const struct rdt_node *sql = rdt_node_get(node, "sql");
	int ways = (rdt_node_get(node, "match") || rdt_node_get(node, "event")) + !!stack + !!sql;

	if (!ways)
		rdt_node_fail(heap, node,
		              "nothing fires this rule; add 'match', 'event', 'stack' or 'sql'");
	if (ways > 1)
		rdt_node_fail(heap, sql ? sql : stack,
		              "keep only one of 'match', 'stack' and 'sql'");
	rule->sql = rdt_node_text(heap, sql);
	load_if_event(loader, rule, rdt_node_get(node, "if_event"));
	load_only_events(loader, rule, rdt_node_get(node, "only_events"));
	rdt_node_check_keys(heap, stack, stack_keys);
	rule->stack_kinds = rdt_key_names(heap, stack, "kind");
	rule->stack_frames = rdt_key_names(heap, stack, "frames");
	loader->any_field = stack || sql;
	rule->trigger = load_clause(loader, rule, RDT_TRIGGER, node);
	if (stack)
		rdt_load_subscribe(loader, rdt_load_topic(loader->rules, "stack"), rule->trigger);
	if (rdt_node_get(node, "count"))
		load_count(loader, rule, rdt_node_get(node, "count"));
}

/* Most rules never fire, so built-in prose is parsed only when it is rendered. */
static const struct rdt_template *load_prose(const struct rdt_loader *loader,
                                             const struct rdt_node *node, bool advice)
{
	struct rdt_expr_site site = rdt_load_site(loader);

	site.advice = advice;
	return loader->thorough ? rdt_template_parse(&site, node) : rdt_template_defer(&site, node);
}

static void load_templates(struct rdt_loader *loader, struct rdt_rule *rule)
{
	struct rdt_heap *heap = loader->heap;
	const struct rdt_node *node = rule->info.node;
	const struct rdt_node *next = rdt_node_get(node, "next");
	struct rdt_expr_site site = rdt_load_site(loader);

	rule->subject = rdt_template_parse(&site, rdt_node_get(node, "subject"));
	rule->identity = load_field_names(loader, rdt_node_get(node, "identity"));
	rule->identity_if_set = load_field_names(loader, rdt_node_get(node, "identity_if_set"));
	rule->fold_across = load_field_names(loader, rdt_node_get(node, "fold_across"));
	rule->lasted = rdt_expr_parse(&site, rdt_node_get(node, "lasted"));
	rule->rdma = rdt_expr_parse(&site, rdt_node_get(node, "rdma"));
	rule->collect = rdt_load_formulas(loader, rdt_node_get(node, "collect"));
	rule->title = load_prose(loader, rdt_node_need(heap, node, "title"), false);
	rule->explanation = load_prose(loader, rdt_node_get(node, "explanation"), true);
	site.advice = true;
	rule->points_to = rdt_template_parse(&site, rdt_node_get(node, "points_to"));
	rdt_node_each(step, next)
		rdt_vec_push(heap, &rule->next, load_prose(loader, step, true));

	rule->info.title = rdt_key_text(heap, node, "title", NULL);
	rule->info.explanation = rdt_key_text(heap, node, "explanation", NULL);
	rule->info.next = rdt_node_names(heap, next);
	rule->info.points_to = rdt_key_text(heap, node, "points_to", NULL);
	rdt_check_points_to(heap, rdt_node_get(node, "points_to"));
}

static void load_severity_and_outcome(struct rdt_loader *loader, struct rdt_rule *rule)
{
	struct rdt_heap *heap = loader->heap;
	const struct rdt_node *node = rule->info.node;
	const struct rdt_node *severity = rdt_node_need(heap, node, "severity");

	rule->info.severity =
		(enum rdt_severity)rdt_node_choice(heap, severity, rdt_severity_names, 0);
	rule->if_cause =
		rdt_node_choice(heap, rdt_node_get(node, "if_cause"), rdt_severity_names, -1);
	if (rdt_rule_is_generic(rule) &&
	    (rule->info.severity > RDT_WARNING || rule->if_cause > RDT_WARNING))
		rdt_node_fail(heap, severity, "a generic.* rule is never above 'warning'");
	rule->outcome = (enum rdt_outcome)rdt_node_choice(
		heap, rdt_node_get(node, "outcome"), rdt_outcome_names,
		rule->can_end ? RDT_OUTCOME_ONGOING : RDT_OUTCOME_UNKNOWN);
	rule->fallback = rdt_key_bool(heap, node, "fallback", false);
	rule->quotes = rdt_key_names(heap, node, "quotes");
	rule->replaces = rdt_key_names(heap, node, "replaces");
	rule->info.formerly = rdt_key_names(heap, node, "formerly");
}

static void load_kind(struct rdt_loader *loader, struct rdt_rule *rule, const struct rdt_node *node)
{
	rule->info.kind = rdt_node_text(loader->heap, node);
	const struct rdt_links *links =
		rdt_map_get(&loader->rules->kinds, rdt_str_of(rule->info.kind));

	if (!links)
		rdt_node_fail(loader->heap, node, "there is no kind '%s'; add it under 'kinds'",
		              rule->info.kind);
	rule->links.local = links->local;
	rule->info.bug = links->bug;
	for (size_t sense = 0; sense < RDT_SENSE_COUNT; sense++)
		rdt_vec_each(link, &links->by_sense[sense])
			rdt_vec_push(loader->heap, &rule->links.by_sense[sense], *link);
}

static void check_tests(struct rdt_heap *heap, const struct rdt_node *tests)
{
	static const char *const keys[] = { "fires",    "quiet",    "fields",    "title",
		                            "subject",  "count",    "severity",  "outcome",
		                            "explains", "suggests", "points_to", NULL };

	rdt_node_each(test, tests) {
		rdt_node_check_keys(heap, test, keys);
		if (rdt_node_get(test, "quiet") ? test->count > 1 : !rdt_node_get(test, "fires"))
			rdt_node_fail(heap, test,
			              "a test is 'fires' with its checks, or 'quiet' alone");
		for (size_t j = 0; j < test->count; j++) {
			const struct rdt_node *value = rdt_node_value(test, j);
			const char *key = rdt_node_key(test, j)->text;

			if (!strcmp(key, "explains") || !strcmp(key, "suggests"))
				rdt_node_names(heap, value);
			else if (strcmp(key, "fields") != 0)
				rdt_node_text(heap, value);
			else
				for (size_t k = 0; k < rdt_node_pairs(heap, value); k++)
					rdt_node_text(heap, rdt_node_value(value, k));
		}
	}
}

void rdt_load_rule(struct rdt_loader *loader, struct rdt_rule *rule)
{
	const struct rdt_node *node = rule->info.node;

	if (loader->thorough)
		check_tests(loader->heap, rdt_node_get(node, "tests"));
	rule->info.enabled = rdt_key_bool(loader->heap, node, "enabled", true);
	rule->after_us = rdt_key_duration_us(loader->heap, node, "after", RDT_NO_DURATION);
	load_trigger(loader, rule);
	load_side_clauses(loader, rule);
	if (rule->is_note) {
		struct rdt_expr_site site = rdt_load_site(loader);

		rdt_load_field(loader, "line");
		rule->title = rdt_template_parse(&site, rdt_node_need(loader->heap, node, "text"));
		return;
	}
	load_severity_and_outcome(loader, rule);
	load_templates(loader, rule);
	rdt_load_advice(loader, rule);
	rdt_load_links(loader->rules, node, &rule->links);
	if (rdt_node_get(node, "kind"))
		load_kind(loader, rule, rdt_node_get(node, "kind"));
}
