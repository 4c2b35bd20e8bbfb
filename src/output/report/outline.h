/* An incident's findings as the rows of a tree, cut down to what is worth a first look. */
#ifndef RDT_OUTPUT_REPORT_OUTLINE_H
#define RDT_OUTPUT_REPORT_OUTLINE_H

#include "core/finding.h"

struct rdt_outline_row {
	const struct rdt_finding *finding;
	size_t depth; /* 0 for one that follows none */
	bool last;    /* of the rows that follow the same finding */
	/* Set by rdt_outline_draw(): the tree's lines before the row, and those that go on below
	 * it. */
	const char *branch, *below;
};

struct rdt_outline {
	RDT_VEC(struct rdt_outline_row) rows; /* in reading order */
	struct rdt_findings hidden;           /* of warning or worse */
};

/* Unless it is to be `whole`, it has a few rows of each rule, and info only where it is a link. */
struct rdt_outline rdt_outline_make(struct rdt_heap *heap, const struct rdt_incident *incident,
                                    bool whole);
void rdt_outline_draw(struct rdt_heap *heap, struct rdt_outline *outline, bool utf8);

#endif
