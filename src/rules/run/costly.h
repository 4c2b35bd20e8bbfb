/* Counts and names the lines on which a pattern ran out of steps or stack. */
#ifndef RDT_RULES_RUN_COSTLY_H
#define RDT_RULES_RUN_COSTLY_H

#include "core/notes.h"
#include "core/source.h"
#include "rules/rule.h"

/* Set the first three members, and leave the rest zero. */
struct rdt_costly {
	struct rdt_heap *heap;
	const struct rdt_sources *sources;
	struct rdt_notes *notes;
	struct rdt_place last; /* that was counted */
	size_t named;
};

void rdt_costly_line(struct rdt_costly *costly, const struct rdt_pattern *regex,
                     const struct rdt_place *at);

#endif
