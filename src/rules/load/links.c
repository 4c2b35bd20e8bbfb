/* Loads links, and the kinds, whose links all their rules share. */
#include "rules/load/load.h"
#include "util/clock.h"

static const char *const sense_keys[RDT_SENSE_COUNT] = { "causes", "follows", "joins" };

static const struct rdt_link *load_link(struct rdt_ruleset *rules, const struct rdt_node *node)
{
	static const char *const keys[] = { "rules",    "within",   "before",   "lasting",
		                            "same",     "when",     "says",     "inferred",
		                            "protocol", "at_least", "timeless", NULL };
	struct rdt_heap *heap = rules->heap;
	const struct rdt_expr_site site = { .heap = heap, .codes = rules->codes, .link = true };
	struct rdt_link *link = RDT_NEW(heap, struct rdt_link);

	rdt_node_check_keys(heap, node, keys);
	link->rules = rdt_node_names(heap, rdt_node_need(heap, node, "rules"));
	link->within_us = rdt_key_duration_us(heap, node, "within", RDT_MINUTE_US);
	link->before_us = rdt_key_duration_us(heap, node, "before", 0);
	link->protocol = rdt_key_text(heap, node, "protocol", NULL);
	link->at_least = (enum rdt_severity)rdt_node_choice(heap, rdt_node_get(node, "at_least"),
	                                                    rdt_severity_names, RDT_INFO);
	link->lasting = rdt_key_bool(heap, node, "lasting", false);
	link->timeless = rdt_key_bool(heap, node, "timeless", false);
	link->inferred = rdt_key_bool(heap, node, "inferred", false);
	link->same =
		rdt_node_get(node, "same") ? rdt_key_names(heap, node, "same") : rules->fields.same;
	link->when = rdt_expr_parse(&site, rdt_node_get(node, "when"));
	link->relates = rdt_expr_relates(link->when);
	link->says = rdt_template_parse(&site, rdt_node_get(node, "says"));
	return link;
}

void rdt_load_links(struct rdt_ruleset *rules, const struct rdt_node *entry,
                    struct rdt_links *links)
{
	for (size_t sense = 0; sense < RDT_SENSE_COUNT; sense++)
		rdt_node_each(link, rdt_node_get(entry, sense_keys[sense]))
			rdt_vec_push(rules->heap, &links->by_sense[sense], load_link(rules, link));
}

void rdt_load_kinds(struct rdt_ruleset *rules, const struct rdt_node *section)
{
	static const char *const keys[] = { "about",   "local", "bug", "causes",
		                            "follows", "joins", NULL };

	for (size_t i = 0; i < rdt_node_pairs(rules->heap, section); i++) {
		struct rdt_str name = rdt_str_of(rdt_node_key(section, i)->text);
		const struct rdt_node *kind = rdt_node_value(section, i);
		struct rdt_links *links = rdt_map_get(&rules->kinds, name);

		if (!links) {
			links = RDT_NEW(rules->heap, struct rdt_links);
			rdt_map_put(&rules->kinds, name, links);
		}
		rdt_node_check_keys(rules->heap, kind, keys);
		links->local = rdt_key_bool(rules->heap, kind, "local", links->local);
		links->bug = rdt_key_bool(rules->heap, kind, "bug", links->bug);
		rdt_load_links(rules, kind, links);
	}
}

static void check_names(struct rdt_ruleset *rules, const struct rdt_node *list)
{
	rdt_node_each(node, list) {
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
	check_names(rules, rdt_node_get(rdt_node_get(entry, "near"), "rules"));
	for (size_t sense = 0; sense < RDT_SENSE_COUNT; sense++)
		rdt_node_each(link, rdt_node_get(entry, sense_keys[sense])) {
			const struct rdt_node *protocol = rdt_node_get(link, "protocol");

			check_names(rules, rdt_node_get(link, "rules"));
			if (protocol && !rdt_protocol_bit(rules, protocol->text))
				rdt_load_warn(rules, protocol,
				              "this names no protocol, so the link never holds");
		}
}

void rdt_load_protocols(struct rdt_ruleset *rules, const struct rdt_node *section)
{
	for (size_t i = 0; i < rdt_node_pairs(rules->heap, section); i++) {
		struct rdt_protocol added = { .name = rdt_node_key(section, i)->text };
		size_t at = 0;

		while (at < rules->protocols.count &&
		       strcmp(rules->protocols.at[at].name, added.name))
			at++;
		if (at == RDT_MAX_PROTOCOLS)
			rdt_node_fail(rules->heap, section, "there may be %d protocols at most",
			              RDT_MAX_PROTOCOLS);
		if (at == rules->protocols.count)
			rdt_vec_push(rules->heap, &rules->protocols, added);
		rdt_node_add_names(rules->heap, rdt_node_value(section, i),
		                   &rules->protocols.at[at].rules);
	}
}
