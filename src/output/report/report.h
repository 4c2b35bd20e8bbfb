/*
 * In: a result, and the judgement of a gate if there is one.
 * Out: a report in one of the formats that formats.h lists.
 * Uses: output/writer, triage, rules, db, core, util.
 */
#ifndef RDT_OUTPUT_REPORT_REPORT_H
#define RDT_OUTPUT_REPORT_REPORT_H

#include "core/lookup.h"
#include "output/report/formats.h"
#include "output/writer/page.h"
#include "triage/gate/judge.h"

struct rdt_report_options {
	bool colour;
	bool verbose; /* summarise nothing, and show evidence and info findings */
	const struct rdt_judgement *judgement; /* of a gate, or NULL */
};

/* What a format writes from. */
struct rdt_report {
	struct rdt_heap *heap; /* freed when the report is written */
	const struct rdt_result *result;
	const struct rdt_judgement *gate; /* NULL outside a gate */
	/* The gate's, or that of one with no options. NULL unless the format or a test needs it. */
	const struct rdt_judgement *judgement;
	const char **file_names; /* of each source, as short as tells them apart */
	bool verbose, several_hosts, several_boots;
	FILE *out;
	struct rdt_page page; /* for text laid out on `out` */
};

struct rdt_format {
	const char *name;
	bool needs_judgement;
	const char *about;
	void (*write)(const struct rdt_report *report);
};

#define RDT_DECLARE_FORMAT(name, ...) void rdt_report_##name(const struct rdt_report *report);
RDT_FORMATS(RDT_DECLARE_FORMAT)

/* A NULL name ends it. */
extern const struct rdt_format rdt_formats[];

/* How many of `count` things a report shows: `most`, unless it is verbose. */
static inline size_t rdt_report_limit(const struct rdt_report *report, size_t count, size_t most)
{
	return report->verbose ? count : RDT_MIN(count, most);
}

/* For each source, a name that is as short as tells them apart. */
const char **rdt_report_file_names(struct rdt_heap *heap, const struct rdt_sources *sources);
/* NULL when there is no such format. */
const struct rdt_format *rdt_format_find(const char *name);
/* Write errors are left in the stream, for whoever closes it. */
void rdt_report_write(const struct rdt_format *format, struct rdt_heap *heap,
                      const struct rdt_result *result, const struct rdt_report_options *options,
                      FILE *out);

#endif
