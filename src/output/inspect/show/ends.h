/* The ends of connections, paired, with what stands out about each. */
#ifndef RDT_OUTPUT_INSPECT_SHOW_ENDS_H
#define RDT_OUTPUT_INSPECT_SHOW_ENDS_H

#include "output/inspect/show/show.h"

enum rdt_show_timing {
	RDT_SHOW_CONNECT,
	RDT_SHOW_TEARDOWN,
	RDT_SHOW_TIMINGS
};

/* Numbers may be RDT_UNKNOWN, and words NULL. Words are from rdt_show_word(). */
struct rdt_show_end {
	struct rdt_show_place at;
	int64_t id, peer_id, qid;
	const char *transport, *label, *controller, *cm_id, *state, *local, *remote;
	bool active, failed, established, disconnected;
	int64_t established_line, established_us, closed_line, closed_us;
	int64_t took_us[RDT_SHOW_TIMINGS];
	const struct rdt_show_end *peer;

	int64_t usual_us[RDT_SHOW_TIMINGS]; /* the median of its like, if it took far longer; else 0
	                                     */
	const char *failure;                /* its last CM event of failure */
	int64_t failure_status, failure_line, failure_us;
	bool missed_disconnect;
};

struct rdt_show_ends {
	struct rdt_show_end *at;
	size_t count, room;
};

/* In the order of their ids. */
struct rdt_show_ends rdt_show_read_ends(struct rdt_show *show);
/* Fills in `usual_us` and `missed_disconnect`. */
void rdt_show_mark_ends(struct rdt_show *show, struct rdt_show_ends *ends);

#endif
