/* The JSON report, and its findings one at a time. */
#ifndef RDT_OUTPUT_REPORT_JSON_H
#define RDT_OUTPUT_REPORT_JSON_H

#include "output/report/report.h"
#include "output/writer/json.h"

/* One finding as in the report, on one line. */
void rdt_report_json_finding(struct rdt_heap *heap, const struct rdt_result *result,
                             const struct rdt_finding *finding, FILE *out);
/* Writes the member "fixes". */
void rdt_json_fixes(struct rdt_json *json, const struct rdt_fixes *fixes);

#endif
