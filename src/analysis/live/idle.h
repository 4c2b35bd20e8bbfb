/* Moves each log's clock on while no line comes, so that rules which wait can fire. */
#ifndef RDT_ANALYSIS_LIVE_IDLE_H
#define RDT_ANALYSIS_LIVE_IDLE_H

#include "analysis/analysis.h"

/* The time of a boot's latest line, and the real time at which that was read. */
struct rdt_anchor {
	int64_t logged_us, real_us;
};

/* Set `heap`, and leave the rest zero. */
struct rdt_idle {
	struct rdt_heap *heap;
	RDT_VEC(struct rdt_anchor) anchors; /* by the scope's index */
};

/*
 * Call it only when all input has been read. Returns the real time at which something is next due,
 * or INT64_MAX.
 */
int64_t rdt_idle_advance(struct rdt_idle *idle, struct rdt_pipeline *pipeline, int64_t real_us);

#endif
