#include "rules/knowledge/redaction.h"

#include "rules/rule.h"
#include "util/cursor.h"

static const char *const holdings[] = { "host", "address", "user", "nqn", "guid", "serial", NULL };

enum rdt_holding rdt_group_holding(const char *group)
{
	int holding = 0;

	while (holdings[holding] && strcmp(holdings[holding], group) != 0)
		holding++;
	return (enum rdt_holding)holding;
}

enum rdt_holding rdt_field_holding(const struct rdt_redaction_knowledge *knowledge,
                                   const char *field)
{
	const char *const *holding =
		(const char *const *)rdt_map_get(&knowledge->fields, rdt_str_of(field));

	return holding ? (enum rdt_holding)(holding - holdings) : RDT_HOLDS_NOTHING;
}

static void load_fields(struct rdt_map *fields, const struct rdt_node *map)
{
	rdt_node_check_keys(fields->heap, map, holdings);
	for (const char *const *holding = holdings; *holding; holding++)
		rdt_node_each(name, rdt_node_get(map, *holding))
			rdt_map_put(fields, rdt_str_of(rdt_node_text(fields->heap, name)),
			            (void *)holding);
}

static void load_vendor(struct rdt_map *vendors, const struct rdt_node *list)
{
	rdt_node_each(node, list) {
		struct rdt_str text = rdt_str_of(rdt_node_text(vendors->heap, node));
		int64_t oui = 0;

		if (text.len != 6 || !rdt_is_all(text, rdt_is_hex) ||
		    !rdt_str_to_int(text, 16, &oui))
			rdt_node_fail(vendors->heap, node,
			              "write an OUI as six hexadecimal digits, as in 0002c9");
		const char bytes[RDT_OUI_BYTES] = { (char)(oui >> 16), (char)(oui >> 8),
			                            (char)oui };

		rdt_map_put(vendors, (struct rdt_str){ bytes, sizeof(bytes) }, (void *)node);
	}
}

static const char *lower_case(struct rdt_heap *heap, const char *text)
{
	char *copy = rdt_text_copy(heap, text);

	for (char *at = copy; *at; at++)
		*at = (char)(*at | (rdt_is_alpha(*at) ? 0x20 : 0));
	return copy;
}

static void load_section(struct rdt_redaction_knowledge *knowledge, const struct rdt_node *section)
{
	static const char *const keys[] = { "fields", "match", "guid_vendors", "registers", NULL };
	struct rdt_heap *heap = knowledge->fields.heap;

	rdt_node_check_keys(heap, section, keys);
	const struct rdt_node *vendors = rdt_node_get(section, "guid_vendors");

	load_fields(&knowledge->fields, rdt_node_get(section, "fields"));
	for (size_t i = 0; i < rdt_node_pairs(heap, vendors); i++)
		load_vendor(&knowledge->vendors, rdt_node_value(vendors, i));
	rdt_node_each(glob, rdt_node_get(section, "registers"))
		rdt_vec_push(heap, &knowledge->registers,
		             lower_case(heap, rdt_node_text(heap, glob)));
	rdt_node_each(regex, rdt_node_get(section, "match")) {
		const char *text = rdt_node_text(heap, regex);

		(void)rdt_patterns_add(knowledge->patterns, text, true);
		if (strstr(text, "(?<host>"))
			(void)rdt_patterns_add(knowledge->of_hosts, text, true);
	}
}

static struct rdt_redaction_knowledge no_knowledge(struct rdt_heap *heap)
{
	return (struct rdt_redaction_knowledge){ .fields.heap = heap,
		                                 .vendors.heap = heap,
		                                 .patterns = rdt_patterns_new(heap),
		                                 .of_hosts = rdt_patterns_new(heap) };
}

struct rdt_redaction_knowledge rdt_load_redaction(struct rdt_heap *heap,
                                                  const struct rdt_ruleset *rules)
{
	struct rdt_redaction_knowledge knowledge = no_knowledge(heap);

	rdt_vec_each(file, &rules->files)
		load_section(&knowledge, rdt_node_get(file->root, "redaction"));
	rdt_patterns_seal(knowledge.patterns);
	rdt_patterns_seal(knowledge.of_hosts);
	return knowledge;
}

static void check_pattern(struct rdt_heap *heap, const struct rdt_node *node)
{
	struct rdt_names groups = rdt_regex_groups(heap, node, node->text);
	bool named_well = groups.count > 0;

	rdt_vec_each(group, &groups)
		named_well &= rdt_group_holding(*group) != RDT_HOLDS_NOTHING;
	if (!named_well)
		rdt_node_fail(heap, node,
		              "capture what is to be hidden in groups named host, address, user, "
		              "nqn, guid or serial");
}

void rdt_check_redaction(struct rdt_heap *heap, const struct rdt_node *section)
{
	if (!section)
		return;
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct rdt_redaction_knowledge knowledge = no_knowledge(scratch);

	load_section(&knowledge, section);
	rdt_node_each(regex, rdt_node_get(section, "match"))
		check_pattern(scratch, regex);
	rdt_heap_free(scratch);
}
