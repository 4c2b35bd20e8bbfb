/* Loads links, and the kinds that lend them to rules. */
#include "rules/load/load.h"

#define DEFAULT_WITHIN_US 60000000

static const char *const sense_keys[RDT_SENSE_COUNT] = { "causes", "follows", "joins" };

size_t rdt_rule_place(const struct rdt_rule *rule, const struct rdt_names *names)
{
	struct rdt_str id = rdt_str_of(rule->info.id);

	rdt_vec_each(name, names)
		if (rdt_glob(*name, id) || (rule->info.kind && !strcmp(*name, rule->info.kind)))
			return (size_t)(name - names->at);
	return names->count;
}

static const struct rdt_link *load_link(struct rdt_loader *loader, const struct rdt_node *node)
{
	static const char *const keys[] = { "rules", "within", "before",   "lasting", "same",
		                            "when",  "says",   "inferred", NULL };
	static const char *const usual[] = { "pci", "dev", "netdev", "ctrl" };
	struct rdt_heap *heap = loader->heap;
	const struct rdt_expr_site site = { .heap = heap,
		                            .codes = loader->rules->codes,
		                            .link = true };
	struct rdt_link *link = RDT_NEW(heap, struct rdt_link);

	rdt_node_check_keys(heap, node, keys);
	link->rules = rdt_node_names(heap, rdt_node_need(heap, node, "rules"));
	link->within_us =
		rdt_node_duration_us(heap, rdt_node_get(node, "within"), DEFAULT_WITHIN_US);
	link->before_us = rdt_node_duration_us(heap, rdt_node_get(node, "before"), 0);
	link->lasting = rdt_node_bool(heap, rdt_node_get(node, "lasting"), false);
	link->inferred = rdt_node_bool(heap, rdt_node_get(node, "inferred"), false);
	link->same = rdt_node_names(heap, rdt_node_get(node, "same"));
	for (size_t i = 0; !rdt_node_get(node, "same") && i < RDT_COUNT(usual); i++)
		rdt_vec_push(heap, &link->same, usual[i]);
	link->when = rdt_expr_parse(&site, rdt_node_get(node, "when"));
	link->relates = rdt_expr_relates(link->when);
	link->says = rdt_template_parse(&site, rdt_node_get(node, "says"));
	return link;
}

void rdt_load_links(struct rdt_loader *loader, const struct rdt_node *entry,
                    struct rdt_links *links)
{
	for (size_t sense = 0; sense < RDT_SENSE_COUNT; sense++) {
		const struct rdt_node *list = rdt_node_get(entry, sense_keys[sense]);

		for (size_t i = 0; i < rdt_node_count(list); i++)
			rdt_vec_push(loader->heap, &links->by_sense[sense],
			             load_link(loader, rdt_node_item(list, i)));
	}
}

void rdt_load_kinds(struct rdt_loader *loader, const struct rdt_node *section)
{
	static const char *const keys[] = { "about", "local", "causes", "follows", "joins", NULL };

	for (size_t i = 0; i < rdt_node_pairs(loader->heap, section); i++) {
		struct rdt_str name = rdt_str_of(rdt_node_key(section, i)->text);
		struct rdt_links *links = rdt_map_get(&loader->rules->kinds, name);

		if (!links) {
			links = RDT_NEW(loader->heap, struct rdt_links);
			rdt_map_put(&loader->rules->kinds, name, links);
		}
		rdt_node_check_keys(loader->heap, rdt_node_value(section, i), keys);
		links->local = rdt_node_bool(loader->heap,
		                             rdt_node_get(rdt_node_value(section, i), "local"),
		                             links->local);
		rdt_load_links(loader, rdt_node_value(section, i), links);
	}
}

static void check_names(struct rdt_ruleset *rules, const struct rdt_node *list)
{
	for (size_t i = 0; i < rdt_node_count(list); i++) {
		const struct rdt_node *node = rdt_node_item(list, i);
		const char *name = rdt_node_text(rules->heap, node);
		bool known = rdt_map_get(&rules->kinds, rdt_str_of(name));

		for (size_t j = 0; !known && j < rules->rules.count; j++)
			known = rdt_glob(name, rdt_str_of(rules->rules.at[j]->info.id));
		if (!known)
			rdt_load_warn(rules, node,
			              rdt_format(rules->heap, "'%s' names no rule or kind", name));
	}
}

void rdt_check_links(struct rdt_ruleset *rules, const struct rdt_node *entry)
{
	check_names(rules, rdt_node_get(entry, "replaces"));
	for (size_t sense = 0; sense < RDT_SENSE_COUNT; sense++) {
		const struct rdt_node *list = rdt_node_get(entry, sense_keys[sense]);

		for (size_t i = 0; i < rdt_node_count(list); i++)
			check_names(rules, rdt_node_get(rdt_node_item(list, i), "rules"));
	}
}

void rdt_load_protocols(struct rdt_ruleset *rules, const struct rdt_node *section)
{
	for (size_t i = 0; i < rdt_node_pairs(rules->heap, section); i++) {
		struct rdt_protocol added = { .name = rdt_node_key(section, i)->text };
		struct rdt_names names = rdt_node_names(rules->heap, rdt_node_value(section, i));
		size_t at = 0;

		while (at < rules->protocols.count &&
		       strcmp(rules->protocols.at[at].name, added.name))
			at++;
		if (at == RDT_MAX_PROTOCOLS)
			rdt_node_fail(rules->heap, section, "there may be %d protocols at most",
			              RDT_MAX_PROTOCOLS);
		if (at == rules->protocols.count)
			rdt_vec_push(rules->heap, &rules->protocols, added);
		rdt_vec_each(name, &names)
			rdt_vec_push(rules->heap, &rules->protocols.at[at].rules, *name);
	}
}
