/* The `display` sections of the rule files: what the outputs know of particular events and rules.
 */
#ifndef RDT_RULES_KNOWLEDGE_DISPLAY_H
#define RDT_RULES_KNOWLEDGE_DISPLAY_H

#include "rules/ruleset.h"

struct rdt_display {
	struct rdt_names step_events, step_words; /* globs that hold no quote, and words for each */
	struct rdt_names controller_fields;
	struct rdt_names missed_disconnects, unconfirmed_disconnects; /* rule ids and globs */
};

/* Adds a section, which may be NULL. */
void rdt_display_load(struct rdt_heap *heap, struct rdt_display *display,
                      const struct rdt_node *section);
const struct rdt_display *rdt_ruleset_display(const struct rdt_ruleset *rules);

#endif
