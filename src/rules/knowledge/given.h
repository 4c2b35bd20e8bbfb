/* The `given` sections of the rule files: which commands the input may have answered already. */
#ifndef RDT_RULES_KNOWLEDGE_GIVEN_H
#define RDT_RULES_KNOWLEDGE_GIVEN_H

#include "rules/ruleset.h"

/* Commands, and what shows that their output is in the input. All but `readings` are globs. */
struct rdt_given_output {
	struct rdt_names commands, tools, readings;
	struct rdt_names unless; /* on a step's prose, in lower case */
};

struct rdt_given {
	RDT_VEC(struct rdt_given_output) outputs;
	struct rdt_names subjects;
	struct rdt_names unless, both_ends, looks, actions; /* globs on prose in lower case */
	struct rdt_names target_log, host_log, peer_log;    /* words by which a step asks for one */
	struct rdt_names of_guests; /* globs on a step in which the host is a hypervisor */
};

const struct rdt_given *rdt_ruleset_given(const struct rdt_ruleset *rules);

#endif
