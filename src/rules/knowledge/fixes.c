#include "rules/knowledge/fixes.h"

#include "rules/match/regex.h"
#include "rules/rule.h"

/* NOLINTNEXTLINE(misc-no-recursion): the YAML reader caps the depth. */
static uint64_t digest_of(uint64_t digest, const struct rdt_node *node)
{
	if (!node)
		return digest;
	if (node->type == RDT_NODE_SCALAR)
		return rdt_hash(digest, (struct rdt_str){ node->text, strlen(node->text) + 1 });
	for (size_t i = 0; i < node->count * (node->type == RDT_NODE_MAP ? 2 : 1); i++)
		digest = digest_of(digest, node->items[i]);
	return digest;
}

static void load_headlines(struct rdt_heap *heap, struct rdt_fix_knowledge *knowledge,
                           const struct rdt_node *map)
{
	/* In the order of enum rdt_report_kind. */
	static const char *const keys[] = { "history", "hang",    "stall", "locking",
		                            "leak",    "warning", "crash", NULL };

	rdt_node_check_keys(heap, map, keys);
	for (size_t i = 0; keys[i]; i++)
		rdt_node_add_names(heap, rdt_node_get(map, keys[i]), &knowledge->headlines[i]);
}

static void load_regexes(struct rdt_heap *heap, const struct rdt_node *list, const char *group,
                         struct rdt_names *regexes)
{
	rdt_node_each(item, list) {
		const char *regex = rdt_node_text(heap, item);
		struct rdt_names groups = rdt_regex_groups(heap, item, regex);

		if (group && !rdt_names_have(&groups, group))
			rdt_node_fail(heap, item, "the pattern needs a group named '%s'", group);
		rdt_vec_push(heap, regexes, regex);
	}
}

static void load_kernels(struct rdt_heap *heap, struct rdt_fix_knowledge *knowledge,
                         const struct rdt_node *map)
{
	static const char *const keys[] = { "vendor", "abi", "package", NULL };

	rdt_node_check_keys(heap, map, keys);
	load_regexes(heap, rdt_node_get(map, "vendor"), NULL, &knowledge->vendor_kernels);
	load_regexes(heap, rdt_node_get(map, "abi"), NULL, &knowledge->abi_kernels);
	load_regexes(heap, rdt_node_get(map, "package"), "version", &knowledge->packages);
}

static void load_section(struct rdt_heap *heap, struct rdt_fix_knowledge *knowledge,
                         const struct rdt_node *section)
{
	static const char *const keys[] = { "paths",   "kernel_marks", "kernel_paths",
		                            "generic", "common",       "sleeps",
		                            "codes",   "everyday",     "rewordings",
		                            "core",    "headlines",    "kernels",
		                            NULL };
	/* In the order of the keys. */
	struct rdt_names *const lists[] = { &knowledge->paths,        &knowledge->kernel_marks,
		                            &knowledge->kernel_paths, &knowledge->generic,
		                            &knowledge->common,       &knowledge->sleeps,
		                            &knowledge->codes,        &knowledge->everyday,
		                            &knowledge->rewordings,   &knowledge->core };

	rdt_node_check_keys(heap, section, keys);
	for (size_t i = 0; i < RDT_COUNT(lists); i++)
		rdt_node_add_names(heap, rdt_node_get(section, keys[i]), lists[i]);
	load_headlines(heap, knowledge, rdt_node_get(section, "headlines"));
	load_kernels(heap, knowledge, rdt_node_get(section, "kernels"));
}

struct rdt_fix_knowledge rdt_load_fixes(struct rdt_heap *heap, const struct rdt_ruleset *rules)
{
	struct rdt_fix_knowledge knowledge = { .digest = RDT_HASH_START };

	rdt_vec_each(file, &rules->files) {
		const struct rdt_node *section = rdt_node_get(file->root, "fixes");

		load_section(heap, &knowledge, section);
		knowledge.digest = digest_of(knowledge.digest, section);
		knowledge.digest = digest_of(knowledge.digest, rdt_node_get(file->root, "stacks"));
	}
	return knowledge;
}

void rdt_check_fixes(struct rdt_heap *heap, const struct rdt_node *section)
{
	load_section(heap, &(struct rdt_fix_knowledge){ 0 }, section);
}
