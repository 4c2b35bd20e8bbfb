/* Loads the `lines` sections: what to make of a line that no rule or event knows. */
#include "rules/load/load.h"

static unsigned weight_of(struct rdt_heap *heap, const struct rdt_node *entry)
{
	static const char *const keys[] = { "match", "weight", "examples", NULL };

	rdt_node_check_keys(heap, entry, keys);
	const struct rdt_node *node = rdt_node_need(heap, entry, "weight");
	int64_t weight = rdt_node_int(heap, node, 0);

	if (weight < 0 || weight > RDT_MAX_WEIGHT)
		rdt_node_fail(heap, node, "'weight' runs from 0 to %d", RDT_MAX_WEIGHT);
	return (unsigned)weight;
}

static void load_weight(struct rdt_ruleset *rules, unsigned weight)
{
	rdt_vec_each(file, &rules->files) {
		rdt_node_each(entry, rdt_node_get(file->root, "lines")) {
			if (weight_of(rules->heap, entry) != weight)
				continue;
			struct rdt_loader loader = rdt_loader_of(rules, entry, file->thorough);
			struct rdt_message *message = rdt_load_match(&loader, entry, NULL, true);

			message->mark = RDT_MARK_UNKNOWN;
			message->weight = weight;
		}
	}
}

/* A line goes to the first pattern that matches: load weight 0 first, then the heaviest. */
void rdt_load_lines(struct rdt_ruleset *rules)
{
	load_weight(rules, 0);
	for (unsigned weight = RDT_MAX_WEIGHT; weight; weight--)
		load_weight(rules, weight);
}
