/* The ends of connections, paired, with what stands out about each. */
#ifndef RDT_OUTPUT_INSPECT_SHOW_ENDS_H
#define RDT_OUTPUT_INSPECT_SHOW_ENDS_H

#include "db/read/connections.h"
#include "output/inspect/show/show.h"

enum rdt_show_timing {
	RDT_SHOW_CONNECT,
	RDT_SHOW_TEARDOWN,
	RDT_SHOW_TIMINGS
};

struct rdt_show_end {
	const struct rdt_endpoint_row *row;
	struct rdt_show_place at;
	const struct rdt_show_end *peer;
	const struct rdt_cm_event_row *failure; /* its last CM event of failure, or NULL */
	int64_t usual_us[RDT_SHOW_TIMINGS]; /* the median of similar ends, if it took far longer */
	bool missed_disconnect;
};

struct rdt_show_ends {
	struct rdt_show_end *at;
	size_t count;
};

/* In the order of their ids. */
struct rdt_show_ends rdt_show_read_ends(struct rdt_show *show);
/* Fills in `usual_us` and `missed_disconnect`. */
void rdt_show_mark_ends(struct rdt_show *show, struct rdt_show_ends *ends);

static inline int64_t rdt_show_took_us(const struct rdt_show_end *end, enum rdt_show_timing timing)
{
	return timing == RDT_SHOW_CONNECT ? end->row->connect_us : end->row->teardown_us;
}

static inline const char *rdt_show_label(const struct rdt_endpoint_row *row)
{
	return row->transport_label ? row->transport_label : "RDMA";
}

#endif
