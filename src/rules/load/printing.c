/* Loads the `printing` sections. */
#include "rules/load/load.h"

static struct rdt_printer load_printer(struct rdt_heap *heap, const struct rdt_node *entry)
{
	static const char *const keys[] = { "names",  "prefixes", "suffix",     "wrapper",
		                            "device", "dynamic",  "any_prefix", NULL };

	rdt_node_check_keys(heap, entry, keys);
	return (struct rdt_printer){
		.names = rdt_node_names(heap, rdt_node_need(heap, entry, "names")),
		.prefixes = rdt_key_names(heap, entry, "prefixes"),
		.suffix = rdt_key_text(heap, entry, "suffix", ""),
		.wrapper = rdt_key_text(heap, entry, "wrapper", NULL),
		.names_device = rdt_key_bool(heap, entry, "device", false),
		.is_dynamic = rdt_key_bool(heap, entry, "dynamic", false),
		.has_any_prefix = rdt_key_bool(heap, entry, "any_prefix", false),
	};
}

static struct rdt_known_string load_string(struct rdt_heap *heap, const struct rdt_node *entry)
{
	static const char *const keys[] = { "names", "text", NULL };

	rdt_node_check_keys(heap, entry, keys);
	return (struct rdt_known_string){ rdt_node_names(heap, rdt_node_need(heap, entry, "names")),
		                          rdt_key_text(heap, entry, "text", "") };
}

void rdt_load_printing(struct rdt_heap *heap, struct rdt_printing *printing,
                       const struct rdt_node *section)
{
	static const char *const keys[] = { "calls",         "strings",
		                            "headers",       "common_includes",
		                            "continuations", "likely",
		                            "silent",        NULL };

	rdt_node_check_keys(heap, section, keys);
	rdt_node_each(entry, rdt_node_get(section, "calls"))
		rdt_vec_push(heap, &printing->printers, load_printer(heap, entry));
	rdt_node_each(entry, rdt_node_get(section, "strings"))
		rdt_vec_push(heap, &printing->strings, load_string(heap, entry));
	rdt_node_add_names(heap, rdt_node_get(section, "headers"), &printing->headers);
	rdt_node_add_names(heap, rdt_node_get(section, "continuations"), &printing->continuations);
	rdt_node_add_names(heap, rdt_node_get(section, "common_includes"),
	                   &printing->common_includes);
	rdt_node_add_names(heap, rdt_node_get(section, "likely"), &printing->likely);
	rdt_node_add_names(heap, rdt_node_get(section, "silent"), &printing->silent);
}
