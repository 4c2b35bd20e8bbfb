/* Checks that the built-in rules are all tested, and short enough to read. */
#include "analysis/analysis.h"

#include "rules/rule.h"
#include "util/text.h"

#define MAX_STEPS 3
#define MAX_EXPLANATION_LINES 5
/* What a report of 100 columns leaves beside the label. */
#define EXPLANATION_COLUMNS 92

struct search {
	struct rdt_heap *heap;
	const struct rdt_ruleset *rules;
	/* The patterns and advice, by node: an alias, `then` or default may repeat one. */
	struct rdt_map tested;
	struct rdt_names problems;
};

/* Returns whether the set lacked it. */
static bool add_node(struct rdt_map *set, const struct rdt_node *node)
{
	size_t before = set->count;

	rdt_map_put(set, RDT_BYTES(node), set);
	return set->count > before;
}

static void add_problem(struct search *search, const struct rdt_node *at, const char *what)
{
	rdt_vec_push(
		search->heap, &search->problems,
		rdt_format(search->heap, "%s:%u:%u: %s", at->file, at->line, at->column, what));
}

/*
 * Whether a match in a test of `entry` protects the pattern. A `quiet` test would pass with the
 * rule's main patterns deleted, so it protects only those of clauses such as `recovered_by`.
 */
static bool counts_for(const struct rdt_ruleset *rules, const struct rdt_pattern *regex,
                       const struct rdt_node *entry, bool fires)
{
	const struct rdt_wording *begins = rules->by_regex.at[regex->id];

	/* An `only_on` list serves every event of its file. */
	if (regex->entry->type != RDT_NODE_MAP)
		return true;
	if (regex->entry != entry)
		return fires && !rdt_node_get(regex->entry, "id");
	return fires || !rdt_node_get(entry, "id") ||
	       (begins && strchr(begins->message->topic->name, '/'));
}

static void check_finding(struct search *search, const struct rdt_finding *finding,
                          const struct rdt_node *entry, const struct rdt_node *log)
{
	struct rdt_str rest = rdt_str_of(finding->explanation);
	const struct rdt_node *id = rdt_node_get(entry, "id");
	size_t lines = 0;

	if (!id || strcmp(id->text, finding->rule) != 0)
		return;
	if (finding->advice)
		add_node(&search->tested, search->rules->advice.at[finding->advice - 1]->node);
	for (; rest.len; lines++)
		(void)rdt_text_wrap(&rest, EXPLANATION_COLUMNS);
	if (lines > MAX_EXPLANATION_LINES)
		add_problem(search, log, "this test's explanation is over five lines; shorten it");
}

static void check_steps(struct search *search, const struct rdt_node *entry)
{
	if (rdt_node_count(rdt_node_get(entry, "next")) > MAX_STEPS)
		add_problem(search, entry, "this has over three steps; keep the likeliest");
}

static void check_advice(struct search *search)
{
	struct rdt_map seen = { .heap = search->heap };

	rdt_vec_each(advice, &search->rules->advice) {
		const struct rdt_node *node = (*advice)->node;

		if (add_node(&seen, node))
			check_steps(search, node);
		if (add_node(&search->tested, node))
			add_problem(search, node, "no test selects this advice; add one");
	}
}

/* Returns whether the log matched a pattern of the entry. */
static bool try_log(struct search *search, const struct rdt_node *entry, const struct rdt_node *log,
                    bool fires)
{
	struct rdt_heap *heap = rdt_heap_child(search->heap);
	bool *used = rdt_alloc(heap, search->rules->regexes.count), own = false;
	const struct rdt_result *result =
		rdt_analyse_text(heap, search->rules, rdt_node_text(heap, log), used);

	rdt_vec_each(finding, &result->findings)
		check_finding(search, *finding, entry, log);
	rdt_vec_each(regex, &search->rules->regexes) {
		own |= used[regex->id] && regex->entry == entry;
		if (used[regex->id] && counts_for(search->rules, regex, entry, fires))
			add_node(&search->tested, regex->node);
	}
	rdt_heap_free(heap);
	return own;
}

static void try_entry(struct search *search, const struct rdt_node *entry)
{
	rdt_node_each(test, rdt_node_get(entry, "tests")) {
		const struct rdt_node *fires = rdt_node_get(test, "fires");

		(void)try_log(search, entry, fires ? fires : rdt_node_get(test, "quiet"), fires);
	}
	rdt_node_each(example, rdt_node_get(entry, "examples"))
		if (!try_log(search, entry, example, false))
			add_problem(search, example,
			            "no pattern of its entry matches this example");
}

struct rdt_names rdt_builtin_rule_problems(struct rdt_heap *heap, const struct rdt_ruleset *rules)
{
	struct search search = { heap, rules, .tested.heap = heap };
	const struct rdt_node *last = NULL;

	rdt_vec_each(rule, &rules->rules) {
		try_entry(&search, (*rule)->info.node);
		check_steps(&search, (*rule)->info.node);
	}
	check_advice(&search);
	rdt_vec_each(regex, &rules->regexes) {
		if (regex->entry != last && !rdt_node_get(regex->entry, "id"))
			try_entry(&search, regex->entry);
		last = regex->entry;
	}
	rdt_vec_each(regex, &rules->regexes)
		if (add_node(&search.tested, regex->node))
			add_problem(
				&search, regex->node,
				rdt_node_get(regex->entry, "id")
					? "no test of its rule matches this pattern; add one"
					: "no test matches this pattern; add a line to 'examples'");
	return search.problems;
}
