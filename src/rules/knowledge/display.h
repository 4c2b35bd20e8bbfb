/* The `display` sections: what the outputs know of particular events and rules. */
#ifndef RDT_RULES_KNOWLEDGE_DISPLAY_H
#define RDT_RULES_KNOWLEDGE_DISPLAY_H

#include "rules/ruleset.h"

/* What `diff` compares of one kind of a machine's objects. */
struct rdt_compared_object {
	const char *object;
	struct rdt_names keys, readings;
	bool may_vanish; /* tools list all of them, so one that a run lacks is a change */
};

struct rdt_display {
	struct rdt_names error_classes; /* of counters */
	RDT_VEC(struct rdt_compared_object) compared;
	struct rdt_names step_events, step_words; /* globs that hold no quote, and words for each */
	struct rdt_names controller_fields;
	struct rdt_names missed_disconnects, unconfirmed_disconnects; /* rule ids and globs */
};

const struct rdt_display *rdt_ruleset_display(const struct rdt_ruleset *rules);

#endif
