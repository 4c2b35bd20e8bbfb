/* Prints rules for `rules list` and `rules show`. */
#ifndef RDT_CLI_RULE_VIEW_H
#define RDT_CLI_RULE_VIEW_H

#include "rules/ruleset.h"

struct cli_rule_list {
	const struct rdt_rule_info **at;
	size_t count, room;
};

void cli_print_rule_table(struct rdt_heap *heap, const struct cli_rule_list *rules);
void cli_print_rules_json(struct rdt_heap *heap, const struct cli_rule_list *rules);
void cli_print_rule(struct rdt_heap *heap, const struct rdt_rule_info *rule);

#endif
