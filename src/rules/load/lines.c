/* Loads the `lines` sections: what to make of a line that no rule or event knows. */
#include "rules/load/load.h"

/* A weight of 0 is for ordinary lines. */
static void load_patterns(struct rdt_ruleset *rules, const struct rdt_node *entry, unsigned weight,
                          bool thorough)
{
	struct rdt_loader loader = {
		.rules = rules, .heap = rules->heap, .entry = entry, .thorough = thorough
	};
	struct rdt_message *message = RDT_NEW(rules->heap, struct rdt_message);

	message->topic = RDT_NEW(rules->heap, struct rdt_topic);
	message->mark = RDT_MARK_UNKNOWN;
	message->weight = weight;
	message->generic = true;
	rdt_load_wordings(&loader, entry, message);
}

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

static void load_weight(struct rdt_ruleset *rules, unsigned weight, bool thorough)
{
	rdt_vec_each(file, &rules->files) {
		const struct rdt_node *list = rdt_node_get(file->root, "lines");

		for (size_t i = 0; i < rdt_node_count(list); i++)
			if (weight_of(rules->heap, rdt_node_item(list, i)) == weight)
				load_patterns(rules, rdt_node_item(list, i), weight,
				              thorough || !file->builtin);
	}
}

/* The first pattern that matches a line takes it, so they load in the order in which they count. */
void rdt_load_lines(struct rdt_ruleset *rules, bool thorough)
{
	load_weight(rules, 0, thorough);
	for (unsigned weight = RDT_MAX_WEIGHT; weight; weight--)
		load_weight(rules, weight, thorough);
}
