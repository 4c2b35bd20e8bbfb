/* Finds how a passive side's clock lies against its active side's, from the connects they share. */
#ifndef RDT_TRACK_CM_OFFSET_H
#define RDT_TRACK_CM_OFFSET_H

#include "util/value.h"
#include "util/vec.h"

/* While the active side waited for an answer. */
struct rdt_cm_window {
	int64_t from_us, to_us;
};

/* Moments that both logs show, each in the order of time. */
struct rdt_cm_connects {
	RDT_VEC(struct rdt_cm_window) windows;
	RDT_VEC(int64_t) requests_us; /* when the passive side was asked */
};

struct rdt_cm_offset {
	int64_t offset_us; /* to add to the passive side's times */
	int64_t error_us;  /* either way */
	size_t fitting;    /* requests that it puts inside a window; 0 if there is no offset */
	bool ambiguous;    /* a quite different offset fits as many */
};

/* Of the offsets that fit most, the nearest to `expected_us`, which may be RDT_UNKNOWN. */
struct rdt_cm_offset rdt_cm_find_offset(struct rdt_heap *heap, struct rdt_cm_connects connects,
                                        int64_t expected_us);

#endif
