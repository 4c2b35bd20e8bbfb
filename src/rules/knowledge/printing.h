/* The `printing` sections: the calls that print, and what they add to a format. */
#ifndef RDT_RULES_KNOWLEDGE_PRINTING_H
#define RDT_RULES_KNOWLEDGE_PRINTING_H

#include "rules/ruleset.h"

struct rdt_printer {
	struct rdt_names names;    /* globs */
	struct rdt_names prefixes; /* one of which comes first, if there are any */
	const char *suffix;
	const char *wrapper; /* the macro that its format goes through, or NULL */
	bool names_device, is_dynamic, has_any_prefix;
};

struct rdt_known_string {
	struct rdt_names names; /* globs */
	const char *text;
};

struct rdt_printing {
	RDT_VEC(struct rdt_printer) printers;
	RDT_VEC(struct rdt_known_string) strings;
	struct rdt_names headers, common_includes, continuations, likely, silent; /* globs */
};

const struct rdt_printing *rdt_ruleset_printing(const struct rdt_ruleset *rules);

#endif
