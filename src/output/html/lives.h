/* The connections that a swimlane shows: chosen, put on one clock, and assigned to lanes. */
#ifndef RDT_OUTPUT_HTML_LIVES_H
#define RDT_OUTPUT_HTML_LIVES_H

#include "db/read/connections.h"
#include "output/html/html.h"

/* Its instants are on the chart's clock, or RDT_UNKNOWN. */
struct html_end {
	const struct rdt_endpoint_row *row; /* NULL if this end is not in the log */
	int64_t began, established, closing, closed;
	int64_t until; /* where its bar stops; RDT_UNKNOWN for the edge of the chart */
	bool vague;    /* it closed at some time between `until` and the lane's next life */
};

struct html_life {
	const char *name; /* raw text */
	size_t lane;
	int64_t next;            /* when the next life of its lane began, or RDT_UNKNOWN */
	struct html_end ends[2]; /* active, passive */
};

struct html_chart {
	const struct rdt_scope *clock;
	bool timed; /* otherwise instants are line numbers */
	size_t total, lanes;
	RDT_VEC(struct html_life) lives; /* in the order in which they began */
};

struct html_charts {
	struct html_chart *at;
	size_t count, room;
};

/* One for each clock that has connections, those with faults first, and with no lives yet. */
struct html_charts html_find_charts(struct html *page);
void html_choose_lives(struct html *page, struct html_chart *chart, size_t max_lives);
/* RDT_UNKNOWN if it has no place on this chart. */
int64_t html_instant_of(const struct html *page, const struct html_chart *chart,
                        const struct rdt_finding *finding);
/* The id of the endpoint that it names, or RDT_UNKNOWN. */
int64_t html_endpoint_of(const struct rdt_finding *finding);

#endif
