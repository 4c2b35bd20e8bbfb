/* A line for each finding that is new, has changed or was withdrawn. */
#ifndef RDT_OUTPUT_REPORT_FEED_H
#define RDT_OUTPUT_REPORT_FEED_H

#include "output/report/report.h"

/* Set `heap`, `out`, the flags and `written.heap`, and leave the rest zero. */
struct rdt_feed {
	struct rdt_heap *heap;
	FILE *out;
	bool json;
	bool verbose;           /* the text shows info findings too */
	struct rdt_map written; /* a finding's id: a digest of what was last written of it */
	int64_t counts_from_us;
	bool counts_held;
};

/*
 * Writes what differs from the last call. Findings that have only been repeated are written once a
 * second at most, unless it is the `last` call.
 */
void rdt_feed_update(struct rdt_feed *feed, const struct rdt_result *result, int64_t now_us,
                     bool last);
/* When to call again though nothing has changed, or INT64_MAX. */
int64_t rdt_feed_due_us(const struct rdt_feed *feed);

#endif
