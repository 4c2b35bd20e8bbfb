/* Reads the `register` key of an event. */
#include "track/regs/dump.h"

const void *rdt_register_role_load(struct rdt_heap *heap, const void *maps,
                                   const struct rdt_node *node)
{
	static const char *const keys[] = { "do",    "dump", "map",    "access",
		                            "opens", "skip", "resets", NULL };
	static const char *const actions[] = { "open",  "value",   "remark", "section",
		                               "close", "variant", NULL };
	static const char *const accesses[] = { "read", "write", NULL };
	struct rdt_register_role *role = RDT_NEW(heap, struct rdt_register_role);

	rdt_node_check_keys(heap, node, keys);
	role->action = (enum rdt_register_action)rdt_node_choice(
		heap, rdt_node_need(heap, node, "do"), actions, 0);
	role->dumps = rdt_key_names(heap, node, "dump");
	role->access = accesses[rdt_node_choice(heap, rdt_node_get(node, "access"), accesses, 0)];
	role->opens = rdt_key_bool(heap, node, "opens", false);
	role->skip = rdt_key_bool(heap, node, "skip", false);
	role->resets = rdt_key_bool(heap, node, "resets", false);
	if (role->action == RDT_REGISTER_VARIANT || rdt_node_get(node, "map"))
		role->map = rdt_register_maps_need(heap, maps, rdt_node_need(heap, node, "map"));

	bool stands_alone = role->action == RDT_REGISTER_VARIANT ||
	                    (role->action == RDT_REGISTER_VALUE && !role->opens);

	if (!stands_alone && !role->dumps.count)
		rdt_node_fail(heap, node, "this role needs `dump`, a name for the kind of dump");
	return role;
}
