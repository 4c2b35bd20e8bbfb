/* Finds the tables and listings of an unknown format that stand beside a known tool's output. */
#ifndef RDT_ANALYSIS_PIPELINE_UNKNOWN_ROWS_H
#define RDT_ANALYSIS_PIPELINE_UNKNOWN_ROWS_H

#include "triage/unexplained.h"

/* Set `unexplained`, and leave the rest zero. */
struct rdt_unknown_rows {
	struct rdt_unexplained_set *unexplained;
	RDT_VEC(struct rdt_unexplained) firsts; /* the first row of each block */
	struct rdt_place last;                  /* of the latest row */
	size_t settled;  /* so many of `firsts` are not of the listing that is open */
	bool last_began; /* the latest row is the only one of its block so far */
	bool is_log[RDT_PASTE_SOURCES + 1]; /* by source: it has a message that is no tool's */
};

/* Takes each of the first lines of a paste. `is_known`: a tool or a pattern has read it. */
void rdt_unknown_rows_see(struct rdt_unknown_rows *rows, const struct rdt_record *record,
                          bool is_known, bool is_in_listing);
/* Lists each block as an unexplained line. */
void rdt_unknown_rows_finish(struct rdt_unknown_rows *rows, const struct rdt_sources *sources);

#endif
