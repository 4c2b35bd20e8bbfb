/* The `fleet` sections of the rule files: what findings and events say about other hosts. */
#ifndef RDT_RULES_KNOWLEDGE_FLEET_H
#define RDT_RULES_KNOWLEDGE_FLEET_H

#include "rules/ruleset.h"

enum rdt_fact_role {
	RDT_FACT_OWN_ADDRESS,
	RDT_FACT_PEER_ADDRESS,
	RDT_FACT_NO_LOG,
};

struct rdt_fact_kind {
	enum rdt_fact_role role;
	const char *event, *field; /* hold only letters, digits and "_.-" */
	const char *same; /* for a peer's address: the field that its findings share; else NULL */
};

struct rdt_fleet_knowledge {
	struct rdt_names own_faults, peer_faults; /* kinds, ids and globs */
	struct rdt_names peer_fields;
	RDT_VEC(struct rdt_fact_kind) facts;
};

const struct rdt_fleet_knowledge *rdt_ruleset_fleet(const struct rdt_ruleset *rules);
/* Whether one of the kinds, ids and globs names the rule with this id. */
bool rdt_ruleset_among(const struct rdt_ruleset *rules, const char *id,
                       const struct rdt_names *names);

#endif
