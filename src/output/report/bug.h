/* The parts of a report to post, which bug.c puts together. */
#ifndef RDT_OUTPUT_REPORT_BUG_H
#define RDT_OUTPUT_REPORT_BUG_H

#include "db/read/stacks.h"
#include "output/report/report.h"

/* A line of the log, or a kernel report that begins with it. */
struct rdt_bug_quote {
	struct rdt_place at;
	const struct rdt_finding *finding;
	struct rdt_names lines;
	bool is_stack;
	size_t repeats; /* of its stack later on, or of its line just after it */
};

struct rdt_bug_log {
	RDT_VEC(struct rdt_bug_quote *) quotes; /* in the order of the input */
	size_t lines_left_out, stacks_left_out;
};

/* bug_log.c. `stacks` holds the signatures that were quoted already, and gains the new ones. */
struct rdt_bug_log rdt_bug_gather(const struct rdt_report *report,
                                  const struct rdt_incident *incident, struct rdt_map *stacks);
void rdt_bug_put_log(const struct rdt_report *report, const struct rdt_bug_log *log);

/* bug_machine.c. Writes what the input shows, and adds to `wanted` what it does not. */
void rdt_bug_put_machine(const struct rdt_report *report, const struct rdt_incident *incident,
                         const struct rdt_scope *scope, const struct rdt_bug_log *log,
                         struct rdt_names *wanted);

/* bug.c. Escaped, and wrapped for mail beside `lead`, which is safe. */
void rdt_bug_put(const struct rdt_report *report, const char *lead, const char *text);
/* Past `most`, one last item says how many more there are. */
void rdt_bug_shorten(struct rdt_heap *heap, struct rdt_names *items, size_t most);
/* Escaped, and never wrapped. */
void rdt_bug_put_line(const struct rdt_report *report, const char *text);

/* Whether a row of the model is of that host and boot. */
static inline bool rdt_bug_in_boot(const struct rdt_scope *scope, const char *host, int64_t boot)
{
	return scope && scope->boot == boot && rdt_same_text(scope->host, host);
}

#endif
