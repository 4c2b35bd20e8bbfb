/* Loads the `fleet` sections. */
#include "rules/load/load.h"
#include "util/cursor.h"

static const char *plain_name(struct rdt_heap *heap, const struct rdt_node *entry, const char *key)
{
	const struct rdt_node *node = rdt_node_need(heap, entry, key);
	const char *name = rdt_node_text(heap, node);

	if (!rdt_is_all(rdt_str_of(name), rdt_is_name_byte))
		rdt_node_fail(heap, node, "'%s' may hold only letters, digits and _.-", key);
	return name;
}

static void load_facts(struct rdt_ruleset *rules, const struct rdt_node *list,
                       enum rdt_fact_role role)
{
	struct rdt_heap *heap = rules->heap;
	bool keyed = role == RDT_FACT_PEER_ADDRESS;
	const char *const keys[] = { "event", "field", keyed ? "same" : NULL, NULL };

	rdt_node_each(entry, list) {
		rdt_node_check_keys(heap, entry, keys);
		struct rdt_fact_kind kind = { .role = role,
			                      .event = plain_name(heap, entry, "event") };

		kind.field = plain_name(heap, entry, "field");
		kind.same = keyed ? plain_name(heap, entry, "same") : NULL;
		struct rdt_topic *topic = rdt_map_get(&rules->topics, rdt_str_of(kind.event));

		if (!topic)
			rdt_node_fail(heap, entry, "there is no event '%s'; define it in 'events'",
			              kind.event);
		topic->no_log |= role == RDT_FACT_NO_LOG;
		topic->is_queried = true;
		rdt_vec_push(heap, &rules->fleet.facts, kind);
	}
}

void rdt_load_fleet(struct rdt_ruleset *rules, const struct rdt_node *section)
{
	static const char *const keys[] = {
		"own_faults",     "peer_faults", "peer_fields", "own_addresses",
		"peer_addresses", "no_log",      NULL
	};
	struct rdt_fleet_knowledge *fleet = &rules->fleet;

	rdt_node_check_keys(rules->heap, section, keys);
	rdt_node_add_names(rules->heap, rdt_node_get(section, "own_faults"), &fleet->own_faults);
	rdt_node_add_names(rules->heap, rdt_node_get(section, "peer_faults"), &fleet->peer_faults);
	rdt_node_add_names(rules->heap, rdt_node_get(section, "peer_fields"), &fleet->peer_fields);
	load_facts(rules, rdt_node_get(section, "own_addresses"), RDT_FACT_OWN_ADDRESS);
	load_facts(rules, rdt_node_get(section, "peer_addresses"), RDT_FACT_PEER_ADDRESS);
	load_facts(rules, rdt_node_get(section, "no_log"), RDT_FACT_NO_LOG);
}
