/* Loads the `doctor` sections. */
#include "rules/load/load.h"

static void load_files(struct rdt_heap *heap, struct rdt_sysfs_list *list,
                       const struct rdt_node *map)
{
	for (size_t i = 0; i < rdt_node_pairs(heap, map); i++) {
		const struct rdt_node *key = rdt_node_key(map, i);
		struct rdt_sysfs_files files = { key->text,
			                         rdt_node_names(heap, rdt_node_value(map, i)) };
		bool leaves = *files.folder == '/' || strstr(files.folder, "..");

		rdt_vec_each(name, &files.names)
			leaves |= strchr(*name, '/') || strstr(*name, "..");
		if (leaves)
			rdt_node_fail(heap, key,
			              "give a folder below that of the device or interface, and "
			              "the names of files in it");
		rdt_vec_push(heap, list, files);
	}
}

static void load_tools(struct rdt_heap *heap, struct rdt_machine_knowledge *knowledge,
                       const struct rdt_node *map, bool builtin)
{
	/* Rule files are passed around, and `collect` runs as root. */
	if (map && !builtin)
		rdt_node_fail(heap, map,
		              "only the built-in rules may name a program to run; save its output, "
		              "and give that file to collect");
	for (size_t i = 0; i < rdt_node_pairs(heap, map); i++)
		rdt_vec_push(heap, &knowledge->tools,
		             (struct rdt_tool){ rdt_node_key(map, i)->text,
		                                rdt_node_text(heap, rdt_node_value(map, i)) });
}

static void load_own_faults(struct rdt_heap *heap, struct rdt_machine_knowledge *knowledge,
                            const struct rdt_node *map)
{
	static const char *const keys[] = { "points_to", "rules", "state_unless", NULL };

	rdt_node_check_keys(heap, map, keys);
	rdt_node_add_names(heap, rdt_node_get(map, "points_to"), &knowledge->own_places);
	rdt_node_add_names(heap, rdt_node_get(map, "rules"), &knowledge->own_rules);
	rdt_node_add_names(heap, rdt_node_get(map, "state_unless"), &knowledge->others_places);
}

void rdt_load_doctor(struct rdt_heap *heap, struct rdt_machine_knowledge *knowledge,
                     const struct rdt_node *section, bool builtin)
{
	static const char *const keys[] = {
		"device",          "device_counters", "virtual_function",
		"interface_names", "interface",       "interface_counters",
		"tools",           "own_faults",      NULL
	};
	/* In the order of the keys. */
	struct rdt_sysfs_list *const lists[] = {
		&knowledge->device,           &knowledge->device_counters,
		&knowledge->virtual_function, &knowledge->interface_names,
		&knowledge->interface,        &knowledge->interface_counters
	};

	rdt_node_check_keys(heap, section, keys);
	for (size_t i = 0; i < RDT_COUNT(lists); i++)
		load_files(heap, lists[i], rdt_node_get(section, keys[i]));
	load_tools(heap, knowledge, rdt_node_get(section, "tools"), builtin);
	load_own_faults(heap, knowledge, rdt_node_get(section, "own_faults"));
}
