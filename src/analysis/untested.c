/* Finds the patterns that could be deleted without a test failing. */
#include "analysis/analysis.h"

#include "rules/rule.h"

struct search {
	struct rdt_heap *heap;
	const struct rdt_ruleset *rules;
	bool *tested; /* by the pattern's id */
	struct rdt_names problems;
};

static void complain(struct search *search, const struct rdt_node *at, const char *what)
{
	rdt_vec_push(
		search->heap, &search->problems,
		rdt_format(search->heap, "%s:%u:%u: %s", at->file, at->line, at->column, what));
}

/* A quiet test passes without the patterns that fire its rule, so it shows only those of clauses.
 */
static bool counts_for(const struct rdt_ruleset *rules, const struct rdt_pattern *regex,
                       const struct rdt_node *entry, bool fires)
{
	const struct rdt_wording *begins = rules->by_regex.at[regex->id];

	if (regex->entry != entry)
		return fires && !rdt_node_get(regex->entry, "id");
	return fires || !rdt_node_get(entry, "id") ||
	       (begins && strchr(begins->message->topic->name, '/'));
}

/* Returns whether the log matched a pattern of the entry. */
static bool try_log(struct search *search, const struct rdt_node *entry, const struct rdt_node *log,
                    bool fires)
{
	struct rdt_heap *heap = rdt_heap_child(search->heap);
	bool *used = rdt_alloc(heap, search->rules->regexes.count), own = false;

	(void)rdt_analyse_text(heap, search->rules, rdt_node_text(heap, log), used);
	rdt_vec_each(regex, &search->rules->regexes) {
		own |= used[regex->id] && regex->entry == entry;
		search->tested[regex->id] |=
			used[regex->id] && counts_for(search->rules, regex, entry, fires);
	}
	rdt_heap_free(heap);
	return own;
}

static void try_entry(struct search *search, const struct rdt_node *entry)
{
	const struct rdt_node *tests = rdt_node_get(entry, "tests");
	const struct rdt_node *examples = rdt_node_get(entry, "examples");

	for (size_t i = 0; i < rdt_node_count(tests); i++) {
		const struct rdt_node *fires = rdt_node_get(rdt_node_item(tests, i), "fires");

		(void)try_log(search, entry,
		              fires ? fires : rdt_node_get(rdt_node_item(tests, i), "quiet"),
		              fires);
	}
	for (size_t i = 0; i < rdt_node_count(examples); i++)
		if (!try_log(search, entry, rdt_node_item(examples, i), false))
			complain(search, rdt_node_item(examples, i),
			         "no pattern of its entry matches this example");
}

struct rdt_names rdt_untested_patterns(struct rdt_heap *heap, const struct rdt_ruleset *rules)
{
	struct search search = { heap, rules, rdt_alloc(heap, rules->regexes.count), { 0 } };
	const struct rdt_node *last = NULL;

	rdt_vec_each(rule, &rules->rules)
		try_entry(&search, (*rule)->info.node);
	rdt_vec_each(regex, &rules->regexes) {
		if (regex->entry != last && !rdt_node_get(regex->entry, "id"))
			try_entry(&search, regex->entry);
		last = regex->entry;
	}
	/* An alias or a shared `then` puts one pattern in several places, and one test will do. */
	struct rdt_map tested = { .heap = heap };

	for (int complaining = 0; complaining <= 1; complaining++) {
		rdt_vec_each(regex, &rules->regexes) {
			struct rdt_str key = { (const char *)&regex->node, sizeof(void *) };

			if (complaining && !rdt_map_get(&tested, key))
				complain(&search, regex->node,
				         rdt_node_get(regex->entry, "id")
				                 ? "no test of its rule matches this pattern; add "
				                   "one"
				                 : "no test matches this pattern; add a line to "
				                   "'examples'");
			if (complaining || search.tested[regex->id])
				rdt_map_put(&tested, key, &tested);
		}
	}
	return search.problems;
}
