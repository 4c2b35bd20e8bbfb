/* Loads the `jobs` sections, and finds a rule in their lists. */

#include "rules/load/load.h"
#include "rules/match/regex.h"

/* The roles come first, in the order of enum rdt_job_role. */
static const char *const keys[] = { "own_faults", "peer_faults", "waiting",         "launcher",
	                            "bystanders", "blame",       "programs",        "nodes",
	                            "whole_job",  "lost_nodes",  "may_be_hardware", "closed",
	                            "killed",     "stopped",     "gave_up",         "advice",
	                            "last_words", "progress",    "local",           "overtakes",
	                            NULL };

const char *const rdt_words_uses[] = { "harmless", "peer",   "failure",   "error",
	                               "fatal",    "prefix", "signature", NULL };

static void load_last_words(struct rdt_ruleset *rules, const struct rdt_node *map, bool thorough)
{
	if (!map)
		return;
	rdt_node_check_keys(rules->heap, map, rdt_words_uses);
	for (int use = 0; rdt_words_uses[use]; use++) {
		rdt_node_each(node, rdt_node_get(map, rdt_words_uses[use])) {
			const char *pattern = rdt_node_text(rules->heap, node);

			if (thorough)
				(void)rdt_regex_groups(rules->heap, node, pattern);
			rdt_vec_push(rules->heap, &rules->jobs.last_words,
			             (struct rdt_words_pattern){ pattern, use });
		}
	}
}

static void load_blame(struct rdt_ruleset *rules, const struct rdt_node *map)
{
	const char *names[RDT_BLAME_UNKNOWN + 1] = { NULL };

	if (!map)
		return;
	memcpy(names, rdt_blame_names, RDT_BLAME_UNKNOWN * sizeof(*names));
	rdt_node_check_keys(rules->heap, map, names);
	for (size_t i = 0; i < RDT_BLAME_UNKNOWN; i++)
		rdt_node_add_names(rules->heap, rdt_node_get(map, names[i]),
		                   &rules->jobs.blames[i]);
}

struct rdt_job_advice rdt_job_advice_parse(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                                           const struct rdt_node *entry)
{
	static const char *const advice_keys[] = { "when", "explanation", "next", NULL };
	const char *facts[] = {
		"way",           "blame",        "rule",           "host",
		"rank",          "device",       "count",          "hosts",
		"waited",        "lost",         "killed",         "closed",
		"named_only",    "local",        "grouped",        "gave_up",
		"near",          "far",          "pairs",          "sequence",
		"enqueued",      "in_node_log",  "undated",        "other_zone",
		"tied",          "own_end",      "seconds_before", "id",
		"launchers",     "from_outside", "names_devices",  "may_have_waited",
		"is_rdma_device"
	};
	const struct rdt_names fields = { facts, RDT_COUNT(facts), 0 };
	const struct rdt_expr_site site = { .heap = heap,
		                            .codes = rules->codes,
		                            .fields = &fields };
	struct rdt_job_advice advice = { 0 };

	rdt_node_check_keys(heap, entry, advice_keys);
	advice.when = rdt_expr_parse(&site, rdt_node_get(entry, "when"));
	advice.explanation = rdt_template_parse(&site, rdt_node_get(entry, "explanation"));
	advice.has_next = rdt_node_get(entry, "next") != NULL;
	rdt_node_each(step, rdt_node_get(entry, "next"))
		rdt_vec_push(heap, &advice.next, rdt_template_parse(&site, step));
	return advice;
}

static void load_condition(struct rdt_ruleset *rules, const struct rdt_node *node,
                           const struct rdt_expr **condition)
{
	if (node)
		*condition = rdt_expr_parse(
			&(struct rdt_expr_site){ .heap = rules->heap, .codes = rules->codes },
			node);
}

void rdt_load_jobs(struct rdt_ruleset *rules, const struct rdt_node *section, bool thorough)
{
	struct rdt_job_knowledge *jobs = &rules->jobs;
	const struct rdt_node *advice = rdt_node_get(section, "advice");

	if (!section)
		return;
	rdt_node_check_keys(rules->heap, section, keys);
	for (size_t i = 0; i < RDT_ROLE_NONE; i++)
		rdt_node_add_names(rules->heap, rdt_node_get(section, keys[i]),
		                   &rules->jobs.roles[i]);
	load_blame(rules, rdt_node_get(section, "blame"));
	rdt_node_add_names(rules->heap, rdt_node_get(section, "programs"), &jobs->programs);
	rdt_node_add_names(rules->heap, rdt_node_get(section, "nodes"), &jobs->nodes);
	rdt_node_add_names(rules->heap, rdt_node_get(section, "whole_job"), &jobs->whole_job);
	rdt_node_add_names(rules->heap, rdt_node_get(section, "closed"), &jobs->closed);
	rdt_node_add_names(rules->heap, rdt_node_get(section, "lost_nodes"), &jobs->lost_nodes);
	rdt_node_add_names(rules->heap, rdt_node_get(section, "may_be_hardware"),
	                   &jobs->may_be_hardware);
	load_condition(rules, rdt_node_get(section, "killed"), &jobs->killed);
	load_condition(rules, rdt_node_get(section, "stopped"), &jobs->stopped);
	load_condition(rules, rdt_node_get(section, "gave_up"), &jobs->gave_up);
	load_condition(rules, rdt_node_get(section, "local"), &jobs->local);
	load_condition(rules, rdt_node_get(section, "overtakes"), &jobs->overtakes);
	load_last_words(rules, rdt_node_get(section, "last_words"), thorough);
	if (rdt_node_get(section, "progress"))
		jobs->progress = rdt_node_text(rules->heap, rdt_node_get(section, "progress"));
	if (advice)
		rdt_vec_push(rules->heap, &jobs->advice, advice);
	rdt_node_each(entry, thorough ? advice : NULL)
		(void)rdt_job_advice_parse(rules->heap, rules, entry);
}

/* 3 for its id, 2 for a glob, 1 for its kind, and 0 if the list does not name the rule. */
static int closeness(const struct rdt_rule_info *rule, const struct rdt_names *names)
{
	if (rdt_names_have(names, rule->id))
		return 3;
	if (rdt_names_match(names, rdt_str_of(rule->id)))
		return 2;
	return rdt_rule_among(rdt_rule_of(rule), names);
}

/* `count` if none of the lists names it. */
static size_t closest_list(const struct rdt_rule_info *rule, const struct rdt_names *lists,
                           size_t count)
{
	size_t found = count;
	int best = 0;

	for (size_t i = 0; rule && i < count; i++) {
		int score = closeness(rule, &lists[i]);

		if (score > best) {
			best = score;
			found = i;
		}
	}
	return found;
}

enum rdt_job_role rdt_job_role_of(const struct rdt_ruleset *rules, const char *id)
{
	return (enum rdt_job_role)closest_list(rdt_ruleset_find(rules, id), rules->jobs.roles,
	                                       RDT_ROLE_NONE);
}

enum rdt_blame rdt_job_blame_of(const struct rdt_ruleset *rules, const char *id)
{
	return (enum rdt_blame)closest_list(rdt_ruleset_find(rules, id), rules->jobs.blames,
	                                    RDT_BLAME_UNKNOWN);
}
