/* The formats that a result can be written in. */
#ifndef RDT_OUTPUT_REPORT_REPORT_H
#define RDT_OUTPUT_REPORT_REPORT_H

#include "triage/gate/judge.h"

#include <stdio.h>

struct rdt_report_options {
	bool colour;
	bool verbose; /* summarise nothing, and show evidence and info findings */
	const struct rdt_judgement *judgement; /* of a gate, or NULL */
};

/* Write errors are left in the stream, for whoever closes it. */
typedef void rdt_report_writer(struct rdt_heap *heap, const struct rdt_result *result,
                               const struct rdt_report_options *options, FILE *out);

struct rdt_format {
	const char *name;
	const char *about;
	rdt_report_writer *write;
};

/* The default comes first, and a NULL name ends it. */
extern const struct rdt_format rdt_formats[];

/* NULL when there is no such format. */
const struct rdt_format *rdt_format_find(const char *name);

/* The gate's judgement, or else the one that a gate with no options would give. */
const struct rdt_judgement *rdt_report_judgement(struct rdt_heap *heap,
                                                 const struct rdt_result *result,
                                                 const struct rdt_report_options *options);

/* Each in the file of its name. */
rdt_report_writer rdt_report_junit, rdt_report_tap, rdt_report_sarif, rdt_report_github,
	rdt_report_markdown;
/* In html/. */
rdt_report_writer rdt_report_html;

#endif
