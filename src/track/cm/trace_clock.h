/* Finds how a trace's clock lies against its kernel log's, from the CM events that both hold. */
#ifndef RDT_TRACK_CM_TRACE_CLOCK_H
#define RDT_TRACK_CM_TRACE_CLOCK_H

#include "util/value.h"

/* How far apart two stamps of one event may be: from one clock, from two, and in whole seconds. */
#define RDT_CM_TIGHT_US INT64_C(2000)
#define RDT_CM_LOOSE_US INT64_C(50000)
#define RDT_CM_COARSE_US INT64_C(1100000)

/* One CM event. */
struct rdt_cm_mark {
	int64_t kind; /* its side and number */
	int64_t time_us;
	int64_t order;
	int64_t end, peer;   /* endpoint ids; 0 for no peer */
	uint64_t transports; /* a bit for each that it may belong to */
};

/* In the order of kind, then time. */
struct rdt_cm_marks {
	struct rdt_cm_mark *at;
	size_t count, room;
};

/* Whether all are stamped in whole seconds. */
bool rdt_cm_marks_coarse(const struct rdt_cm_marks *marks);
/* What to add to a traced time to get the log's, or RDT_UNKNOWN. Every mark must have a time. */
int64_t rdt_cm_align(const struct rdt_cm_marks *logged, const struct rdt_cm_marks *traced);

#endif
