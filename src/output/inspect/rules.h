/* Prints rules for `rules list` and `rules show`. */
#ifndef RDT_OUTPUT_INSPECT_RULES_H
#define RDT_OUTPUT_INSPECT_RULES_H

#include "rules/ruleset.h"

#include <stdio.h>

struct rdt_rule_list {
	const struct rdt_rule_info **at;
	size_t count, room;
};

void rdt_print_rule_table(struct rdt_heap *heap, const struct rdt_rule_list *rules, FILE *out);
void rdt_print_rules_json(struct rdt_heap *heap, const struct rdt_rule_list *rules, FILE *out);
/* What each means and advises, and its definition. */
void rdt_print_rules_in_full(struct rdt_heap *heap, const struct rdt_rule_list *rules, FILE *out);

#endif
