/* The fleet's summary in words, for every format. None of them is escaped for any medium. */
#ifndef RDT_OUTPUT_REPORT_FLEET_H
#define RDT_OUTPUT_REPORT_FLEET_H

#include "triage/fleet/fleet.h"

struct rdt_fleet_line {
	const char *label, *text;
	bool alarming;
};

struct rdt_fleet_lines {
	struct rdt_fleet_line *at;
	size_t count, room;
};

/* The suspects, the missing hosts and what began together. Lists of hosts come last in a text. */
struct rdt_fleet_lines rdt_fleet_summary(struct rdt_heap *heap, const struct rdt_fleet *fleet);
const char *rdt_fleet_reason(struct rdt_heap *heap, const struct rdt_fleet *fleet,
                             const struct rdt_fleet_suspect *suspect);
/* One for each fault of a fleet; without a fleet, all of them. */
struct rdt_incidents rdt_fleet_incidents(struct rdt_heap *heap, const struct rdt_result *result);
/* The title of its example, which says so if it is a consequence. */
const char *rdt_fleet_title(struct rdt_heap *heap, const struct rdt_fleet_group *group);
/* "2026-03-03 09:14:07", or without the year if the logs have none. */
const char *rdt_fleet_time(struct rdt_heap *heap, const struct rdt_fleet *fleet, int64_t wall_us);

#endif
