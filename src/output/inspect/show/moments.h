/* What mattered in a model, in the order in which it happened. */
#ifndef RDT_OUTPUT_INSPECT_SHOW_MOMENTS_H
#define RDT_OUTPUT_INSPECT_SHOW_MOMENTS_H

#include "db/read/connections.h"
#include "output/inspect/show/show.h"

/* Those of one line come in this order. */
enum rdt_moment_kind {
	RDT_MOMENT_BOOT,
	RDT_MOMENT_TEST,
	RDT_MOMENT_CONTROLLER,
	RDT_MOMENT_CONNECTED,
	RDT_MOMENT_FAILED,
	RDT_MOMENT_CLOSED,
	RDT_MOMENT_FINDING,
	RDT_MOMENT_RECOVERED,
	RDT_MOMENT_GAVE_UP,
};

struct rdt_moment {
	struct rdt_show_place at;
	enum rdt_moment_kind kind;
	size_t serial;                                /* the order of reading, which breaks ties */
	const char *text, *subject, *severity, *rule; /* all but the first may be NULL */
	int64_t finding_id, count, duration_us;       /* may be RDT_UNKNOWN */
	const struct rdt_endpoint_row *end;           /* the first of a burst of queues */
};

struct rdt_moments {
	struct rdt_moment *at;
	size_t count, room;
};

/* Sorted by clock, then by time. Findings of severity `info` come only with show->all. */
struct rdt_moments rdt_show_read_moments(struct rdt_show *show);
/* On the clock that its boot shares with others. May be RDT_UNKNOWN. */
int64_t rdt_moment_us(const struct rdt_moment *moment);

#endif
