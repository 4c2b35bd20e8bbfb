/* Loads the `given` sections. */
#include "rules/load/load.h"

static struct rdt_given_output load_output(struct rdt_heap *heap, const struct rdt_node *entry)
{
	static const char *const keys[] = { "commands", "tools", "readings", "unless", NULL };

	rdt_node_check_keys(heap, entry, keys);
	struct rdt_given_output output = {
		.commands = rdt_node_names(heap, rdt_node_need(heap, entry, "commands")),
		.tools = rdt_key_names(heap, entry, "tools"),
		.readings = rdt_key_names(heap, entry, "readings"),
		.unless = rdt_key_names(heap, entry, "unless"),
	};

	if (!output.tools.count && !output.readings.count)
		rdt_node_fail(heap, entry, "give 'tools' or 'readings', which show the output");
	return output;
}

void rdt_load_given(struct rdt_heap *heap, struct rdt_given *given, const struct rdt_node *section)
{
	static const char *const keys[] = { "outputs",  "subjects",  "unless",     "both_ends",
		                            "looks",    "actions",   "target_log", "host_log",
		                            "peer_log", "of_guests", NULL };

	rdt_node_check_keys(heap, section, keys);
	rdt_node_each(entry, rdt_node_get(section, "outputs"))
		rdt_vec_push(heap, &given->outputs, load_output(heap, entry));
	rdt_node_add_names(heap, rdt_node_get(section, "subjects"), &given->subjects);
	rdt_node_add_names(heap, rdt_node_get(section, "unless"), &given->unless);
	rdt_node_add_names(heap, rdt_node_get(section, "both_ends"), &given->both_ends);
	rdt_node_add_names(heap, rdt_node_get(section, "looks"), &given->looks);
	rdt_node_add_names(heap, rdt_node_get(section, "actions"), &given->actions);
	rdt_node_add_names(heap, rdt_node_get(section, "target_log"), &given->target_log);
	rdt_node_add_names(heap, rdt_node_get(section, "host_log"), &given->host_log);
	rdt_node_add_names(heap, rdt_node_get(section, "peer_log"), &given->peer_log);
	rdt_node_add_names(heap, rdt_node_get(section, "of_guests"), &given->of_guests);
}
