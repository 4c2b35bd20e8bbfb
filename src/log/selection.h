/* The part of the logs that the user asked for. */
#ifndef RDT_LOG_SELECTION_H
#define RDT_LOG_SELECTION_H

#include "log/format/clock.h"

enum rdt_bound_kind {
	RDT_BOUND_NONE,
	RDT_BOUND_SINCE_BOOT,
	RDT_BOUND_DATE,
};

struct rdt_bound {
	enum rdt_bound_kind kind;
	struct rdt_date time; /* local_us alone, for a time since boot */
};

/* A zeroed one selects everything. Both bounds are inclusive. */
struct rdt_selection {
	struct rdt_bound since, until;
	int32_t boot;     /* of each host: from 1 for the first, or from -1 for the last */
	const char *host; /* a glob */
};

/* When a line was logged. Either time may be RDT_UNKNOWN. */
struct rdt_moment {
	int64_t since_boot_us;
	struct rdt_date date;
};

/* Where a moment lies from the window between the bounds. */
enum rdt_side {
	RDT_SIDE_UNKNOWN,
	RDT_SIDE_BEFORE,
	RDT_SIDE_INSIDE,
	RDT_SIDE_AFTER,
};

/*
 * Reads seconds since boot, or an ISO date with or without a time. With `last`, a date stands
 * for the last moment of its day, minute or second.
 */
bool rdt_bound_parse(struct rdt_str text, bool last, struct rdt_bound *bound);

static inline bool rdt_selects_times(const struct rdt_selection *selection)
{
	return selection->since.kind || selection->until.kind;
}

static inline bool rdt_selects_all(const struct rdt_selection *selection)
{
	return !rdt_selects_times(selection) && !selection->boot && !selection->host;
}

/* The first bound that is a date, or NULL. */
const struct rdt_date *rdt_selection_date(const struct rdt_selection *selection);
enum rdt_side rdt_side_of(const struct rdt_selection *selection, const struct rdt_moment *moment);
/* Of a line with a time in its prefixes, which `clock` has just read. */
struct rdt_moment rdt_moment_of(const struct rdt_prefix *prefix, const struct rdt_clock *clock);

#endif
